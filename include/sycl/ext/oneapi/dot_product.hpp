// Dot products of four bytes, added to an integer.
#pragma once

#include <sycl/detail/features.hpp>
#include <sycl/vec.hpp>

SCYTHE_BEGIN_SYCL
namespace detail {

/// Each byte is signed if the word that holds it is.
template <typename A, typename B> std::int32_t dot_bytes(A a, B b, std::uint32_t sum) {
  if (device_has_feature<scythe::abi::Feature::byte_dot_product>())
    return __scythe_dot_bytes(a, b, sum, std::is_signed_v<A>, std::is_signed_v<B>);
  const auto byte = [](auto word, int shift) {
    return static_cast<decltype(word)>(static_cast<std::uint32_t>(word) << shift) >> 24;
  };
  for (int shift = 0; shift < 32; shift += 8)
    sum += static_cast<std::uint32_t>(byte(a, shift)) * static_cast<std::uint32_t>(byte(b, shift));
  return sum;
}

} // namespace detail

namespace ext::oneapi {

#define SCYTHE_DOT_ACC(a_type, b_type)                                                             \
  inline std::int32_t dot_acc(std::a_type##32_t a, std::b_type##32_t b, std::int32_t sum) {        \
    return sycl::detail::dot_bytes(a, b, sum);                                                     \
  }                                                                                                \
  inline std::int32_t dot_acc(vec<std::a_type##8_t, 4> a, vec<std::b_type##8_t, 4> b,              \
                              std::int32_t sum) {                                                  \
    return dot_acc(sycl::bit_cast<std::a_type##32_t>(a), sycl::bit_cast<std::b_type##32_t>(b),     \
                   sum);                                                                           \
  }
SCYTHE_DOT_ACC(int, int)
SCYTHE_DOT_ACC(int, uint)
SCYTHE_DOT_ACC(uint, int)
SCYTHE_DOT_ACC(uint, uint)
#undef SCYTHE_DOT_ACC

} // namespace ext::oneapi
SCYTHE_END_SYCL
