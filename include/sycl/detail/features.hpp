// Asks which instructions the device has.
#pragma once

#include <scythe/abi/builtins.hpp>
#include <sycl/detail/config.hpp>

SCYTHE_BEGIN_SYCL
namespace detail {

/// Asking first where the code runs lets the host's compiler drop what the answer guards.
template <scythe::abi::Feature Wanted> SCYTHE_INLINE bool device_has_feature() {
  return __scythe_is_lowered() && __scythe_has(Wanted);
}

} // namespace detail
SCYTHE_END_SYCL
