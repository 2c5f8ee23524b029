// Maths on `bfloat16`. The standard functions accept it, so this only gives them their other names.
#pragma once

#include <sycl/builtins.hpp>
#include <sycl/ext/oneapi/bfloat16.hpp>

SCYTHE_BEGIN_SYCL
namespace ext::oneapi::experimental {

using sycl::ceil, sycl::cos, sycl::exp, sycl::exp10, sycl::exp2, sycl::fabs, sycl::floor, sycl::fma,
    sycl::fmax, sycl::fmin, sycl::isnan, sycl::log, sycl::log10, sycl::log2, sycl::rint,
    sycl::rsqrt, sycl::sin, sycl::sqrt, sycl::trunc;

} // namespace ext::oneapi::experimental
SCYTHE_END_SYCL
