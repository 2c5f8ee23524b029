// What both faces have of `maths/`, and the bit fields.
using ::scythe::compat::bfe;
using ::scythe::compat::bfe_safe;
using ::scythe::compat::bfi;
using ::scythe::compat::bfi_safe;
using ::scythe::compat::funnelshift_l;
using ::scythe::compat::funnelshift_lc;
using ::scythe::compat::funnelshift_r;
using ::scythe::compat::funnelshift_rc;

using ::scythe::compat::cbrt;
using ::scythe::compat::clamp;
using ::scythe::compat::compare;
using ::scythe::compat::compare_both;
using ::scythe::compat::compare_mask;
using ::scythe::compat::fast_length;
using ::scythe::compat::fmax_nan;
using ::scythe::compat::fmin_nan;
using ::scythe::compat::isnan;
using ::scythe::compat::length;
using ::scythe::compat::max;
using ::scythe::compat::min;
using ::scythe::compat::pow;
using ::scythe::compat::relu;
using ::scythe::compat::unordered_compare;
using ::scythe::compat::unordered_compare_both;
using ::scythe::compat::unordered_compare_mask;

using ::scythe::compat::cabs;
using ::scythe::compat::cdiv;
using ::scythe::compat::cmul;
using ::scythe::compat::cmul_add;
using ::scythe::compat::complex_mul_add;
using ::scythe::compat::conj;

using ::scythe::compat::abs;
using ::scythe::compat::abs_diff;
using ::scythe::compat::add_sat;
using ::scythe::compat::dot_product_acc_t;
using ::scythe::compat::dp2a_hi;
using ::scythe::compat::dp2a_lo;
using ::scythe::compat::dp4a;
using ::scythe::compat::hadd;
using ::scythe::compat::maximum;
using ::scythe::compat::minimum;
using ::scythe::compat::rhadd;
using ::scythe::compat::sub_sat;
using ::scythe::compat::vectorized_binary;
using ::scythe::compat::vectorized_binary_with_pred;
using ::scythe::compat::vectorized_isgreater;
using ::scythe::compat::vectorized_max;
using ::scythe::compat::vectorized_min;
using ::scythe::compat::vectorized_sum_abs_diff;
using ::scythe::compat::vectorized_ternary;
using ::scythe::compat::vectorized_unary;

#define SCYTHE_BOTH(name, suffix)                                                                  \
  using ::scythe::compat::extend_##name;                                                           \
  using ::scythe::compat::extend_##name##suffix;
#define SCYTHE_SHIFT(name)                                                                         \
  using ::scythe::compat::extend_##name##_clamp;                                                   \
  using ::scythe::compat::extend_##name##_wrap;
#define SCYTHE_PARTS(name) SCYTHE_BOTH(name, _sat) using ::scythe::compat::extend_##name##_add;
#define SCYTHE_EVERY_FORM(name)                                                                    \
  SCYTHE_BOTH(name, _sat) SCYTHE_PARTS(v##name##2) SCYTHE_PARTS(v##name##4)
SCYTHE_EVERY_FORM(add)
SCYTHE_EVERY_FORM(sub)
SCYTHE_EVERY_FORM(absdiff)
SCYTHE_EVERY_FORM(min)
SCYTHE_EVERY_FORM(max)
SCYTHE_PARTS(vavrg2)
SCYTHE_PARTS(vavrg4)
SCYTHE_SHIFT(shl)
SCYTHE_SHIFT(shl_sat)
SCYTHE_SHIFT(shr)
SCYTHE_SHIFT(shr_sat)
SCYTHE_BOTH(vcompare2, _add)
SCYTHE_BOTH(vcompare4, _add)
#undef SCYTHE_EVERY_FORM
#undef SCYTHE_PARTS
#undef SCYTHE_SHIFT
#undef SCYTHE_BOTH
using ::scythe::compat::extend_compare;
