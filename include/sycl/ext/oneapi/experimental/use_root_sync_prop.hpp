// Says that a kernel has a barrier across all its work-groups. The compiler finds that by itself.
#pragma once

#include <sycl/ext/oneapi/properties/properties.hpp>

SCYTHE_BEGIN_SYCL
namespace ext::oneapi::experimental {

struct use_root_sync_key : sycl::detail::PropertyKey {
  using value_t = property_value<use_root_sync_key>;
};
inline constexpr use_root_sync_key::value_t use_root_sync;

} // namespace ext::oneapi::experimental
SCYTHE_END_SYCL
