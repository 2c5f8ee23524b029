// `__scythe_fast_NAME` is NAME by the approximate instructions. `__scythe_NAME` serves where the
// maths library has no NAME; it calls only functions that both libdevice and libclc have.

#include "devicelib/nvptx/ptx.hpp"

#include <algorithm>
#include <bit>
#include <cfloat>
#include <climits>
#include <numbers>

using namespace scythe;
using namespace std::numbers;

namespace {

constexpr float log10_of_2 = ln2 / ln10;
constexpr float log2_of_10 = ln10 / ln2;

} // namespace

extern "C" {

float __scythe_fast_sinf(float x) { return ptx::sin(x); }
float __scythe_fast_cosf(float x) { return ptx::cos(x); }
float __scythe_fast_tanf(float x) { return ptx::divide(ptx::sin(x), ptx::cos(x)); }
float __scythe_fast_expf(float x) { return ptx::exp2(x * log2e_v<float>); }
float __scythe_fast_exp2f(float x) { return ptx::exp2(x); }
float __scythe_fast_exp10f(float x) { return ptx::exp2(x * log2_of_10); }
float __scythe_fast_logf(float x) { return ptx::log2(x) * ln2_v<float>; }
float __scythe_fast_log2f(float x) { return ptx::log2(x); }
float __scythe_fast_log10f(float x) { return ptx::log2(x) * log10_of_2; }

/// For an `x` that is not negative. Unlike CUDA's `__powf`, it is right for a zero exponent.
float __scythe_fast_powrf(float x, float y) {
  return ptx::exp2(y * __builtin_fmaxf(ptx::log2(x), -FLT_MAX));
}

/// Is also right for whole powers of negative numbers.
float __scythe_fast_powf(float x, float y) {
  const float magnitude = __scythe_fast_powrf(__builtin_fabsf(x), y);
  const float half = y / 2;
  const std::uint32_t sign_if_odd = half != __builtin_truncf(half) ? 1U << 31 : 0;
  return std::bit_cast<float>(std::bit_cast<std::uint32_t>(magnitude) |
                              (std::bit_cast<std::uint32_t>(x) & sign_if_odd));
}

#define SCYTHE_COMPOSED_MATHS(Real, f)                                                             \
  Real sin##f(Real);                                                                               \
  Real cos##f(Real);                                                                               \
  Real lgamma##f(Real);                                                                            \
  Real ldexp##f(Real, int);                                                                        \
  long __scythe_lrint##f(Real x) { return __builtin_rint##f(x); }                                  \
  long long __scythe_llrint##f(Real x) { return __builtin_rint##f(x); }                            \
  long __scythe_lround##f(Real x) { return __builtin_round##f(x); }                                \
  long long __scythe_llround##f(Real x) { return __builtin_round##f(x); }                          \
  Real __scythe_scalbn##f(Real x, int n) { return ldexp##f(x, n); }                                \
  Real __scythe_scalbln##f(Real x, long n) {                                                       \
    return ldexp##f(x, std::clamp<long>(n, INT_MIN, INT_MAX));                                     \
  }                                                                                                \
  void __scythe_sincos##f(Real x, Real *sine, Real *cosine) {                                      \
    *sine = sin##f(x);                                                                             \
    *cosine = cos##f(x);                                                                           \
  }                                                                                                \
  /* Below zero, gamma is negative between each odd integer and the next one up. */                \
  Real __scythe_lgamma##f##_r(Real x, int *sign) {                                                 \
    const Real whole = __builtin_floor##f(x);                                                      \
    const bool is_odd = __builtin_floor##f(whole / 2) * 2 != whole;                                \
    *sign = (x == 0 ? __builtin_signbit(x) : x < 0 && x != whole && is_odd) ? -1 : 1;              \
    return lgamma##f(x);                                                                           \
  }
SCYTHE_COMPOSED_MATHS(float, f)
SCYTHE_COMPOSED_MATHS(double, )
#undef SCYTHE_COMPOSED_MATHS
}
