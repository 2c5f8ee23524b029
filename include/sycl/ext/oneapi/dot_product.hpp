// Dot products of four bytes, added to an integer.
#pragma once

#include <sycl/vec.hpp>

SCYTHE_BEGIN_SYCL
namespace ext::oneapi {

// Each byte is signed if the value that holds it is.
#define SCYTHE_DOT_ACC(a_type, b_type)                                                             \
  inline std::int32_t dot_acc(vec<std::a_type##8_t, 4> a, vec<std::b_type##8_t, 4> b,              \
                              std::int32_t sum) {                                                  \
    const int product = a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];                     \
    return static_cast<std::int32_t>(std::int64_t{sum} + product);                                 \
  }                                                                                                \
  inline std::int32_t dot_acc(std::a_type##32_t a, std::b_type##32_t b, std::int32_t sum) {        \
    return dot_acc(sycl::bit_cast<vec<std::a_type##8_t, 4>>(a),                                    \
                   sycl::bit_cast<vec<std::b_type##8_t, 4>>(b), sum);                              \
  }
SCYTHE_DOT_ACC(int, int)
SCYTHE_DOT_ACC(int, uint)
SCYTHE_DOT_ACC(uint, int)
SCYTHE_DOT_ACC(uint, uint)
#undef SCYTHE_DOT_ACC

} // namespace ext::oneapi
SCYTHE_END_SYCL
