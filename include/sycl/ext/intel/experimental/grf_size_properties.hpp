// Hints for the size of an Intel GPU's register file. They change nothing on other devices.
#pragma once

#include <sycl/ext/oneapi/properties/properties.hpp>

SCYTHE_BEGIN_SYCL
namespace ext::intel::experimental {

struct grf_size_key : sycl::detail::PropertyKey {
  template <unsigned Size>
  using value_t =
      oneapi::experimental::property_value<grf_size_key, std::integral_constant<unsigned, Size>>;
};
template <unsigned Size> inline constexpr grf_size_key::value_t<Size> grf_size;

struct grf_size_automatic_key : sycl::detail::PropertyKey {
  using value_t = oneapi::experimental::property_value<grf_size_automatic_key>;
};
inline constexpr grf_size_automatic_key::value_t grf_size_automatic;

} // namespace ext::intel::experimental
SCYTHE_END_SYCL
