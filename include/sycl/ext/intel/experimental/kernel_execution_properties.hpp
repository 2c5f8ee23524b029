// A hint for how an Intel GPU should divide its cache. It changes nothing on other devices.
#pragma once

#include <sycl/ext/oneapi/properties/properties.hpp>

SCYTHE_BEGIN_SYCL
namespace ext::intel::experimental {

enum class cache_config_enum : std::uint16_t { large_slm, large_data };
inline constexpr cache_config_enum large_slm = cache_config_enum::large_slm;
inline constexpr cache_config_enum large_data = cache_config_enum::large_data;

struct cache_config : sycl::detail::RunTimeProperty<cache_config> {
  constexpr cache_config(cache_config_enum choice) : value(choice) {}

  friend constexpr bool operator==(cache_config lhs, cache_config rhs) {
    return lhs.value == rhs.value;
  }
  friend constexpr bool operator!=(cache_config lhs, cache_config rhs) { return !(lhs == rhs); }

  cache_config_enum value;
};
using cache_config_key = cache_config;

} // namespace ext::intel::experimental
SCYTHE_END_SYCL
