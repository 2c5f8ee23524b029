// What an architecture's matrix hardware multiplies, asked when compiling.
#pragma once

#include <sycl/detail/matrix/hardware.hpp>
#include <sycl/ext/oneapi/matrix/matrix-unified.hpp>

SCYTHE_BEGIN_SYCL
namespace detail::matrices {

/// `uint64` for a type that no hardware takes.
template <typename T> constexpr matrix_type type_named() {
  constexpr matrix_type by_element[] = {matrix_type::sint8, matrix_type::uint8, matrix_type::sint32,
                                        matrix_type::fp16,  matrix_type::bf16,  matrix_type::tf32,
                                        matrix_type::fp32,  matrix_type::fp64};
  constexpr MatrixElement element = element_type<Meant<T, float>>();
  if (element == MatrixElement::i32 && !std::is_same_v<T, std::int32_t>)
    return matrix_type::uint64;
  return by_element[static_cast<int>(element)];
}

/// `wanted` if the hardware has it, or its default if `wanted` is all zero. Otherwise zeros.
template <typename Ta, typename Tb, typename Tc, typename Td>
constexpr Shape find_shape(Hardware hardware, Shape wanted) {
  for (const Capability &row : capabilities) {
    if (!offers(hardware, row) || !takes_factors(row, type_named<Ta>()) ||
        !takes_factors(row, type_named<Tb>()) || !takes_sums(row, type_named<Tc>()) ||
        !takes_sums(row, type_named<Td>()))
      continue;
    if (wanted.m + wanted.n + wanted.k == 0)
      return row.most;
    const auto is_within = [&](std::size_t Shape::*size) {
      return row.least.*size <= wanted.*size && wanted.*size <= row.most.*size;
    };
    if (is_within(&Shape::m) && is_within(&Shape::n) && is_within(&Shape::k))
      return wanted;
  }
  return {};
}

} // namespace detail::matrices

namespace ext::oneapi::experimental::matrix {

/// With sizes, checks them. Without, suggests some.
template <architecture Design, typename Ta, typename Tb, typename Tc, typename Td = Tc,
          std::size_t WantedM = 0, std::size_t WantedN = 0, std::size_t WantedK = 0>
class matrix_params {
  static constexpr auto shape = sycl::detail::matrices::find_shape<Ta, Tb, Tc, Td>(
      sycl::detail::matrices::hardware_of(Design), {WantedM, WantedN, WantedK});
  static_assert(shape.m != 0, "this architecture has no matrix hardware for these types and sizes");

public:
  static constexpr std::size_t M = shape.m, N = shape.n, K = shape.k;

  template <typename Group, layout Layout>
  using joint_matrix_a = joint_matrix<Group, Ta, use::a, M, K, Layout>;
  template <typename Group, layout Layout>
  using joint_matrix_b = joint_matrix<Group, Tb, use::b, K, N, Layout>;
  template <typename Group> using joint_matrix_c = joint_matrix<Group, Tc, use::accumulator, M, N>;
  template <typename Group> using joint_matrix_d = joint_matrix<Group, Td, use::accumulator, M, N>;
};

} // namespace ext::oneapi::experimental::matrix
SCYTHE_END_SYCL
