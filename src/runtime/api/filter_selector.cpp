#include "runtime/api/handles.hpp"
#include "runtime/devices/device_filter.hpp"
#include "runtime/devices/platform.hpp"

#include <sycl/ext/oneapi/filter_selector.hpp>

#include <algorithm>

using namespace scythe::runtime;

SCYTHE_BEGIN_SYCL
namespace ext::oneapi {

filter_selector::filter_selector(const std::string &filters) {
  for (const DevicePattern &pattern : parse_filter_selector(filters)) {
    std::size_t index = 0;
    for (Device *candidate : find_devices(pattern.type.value_or(sycl::info::device_type::all))) {
      if (!pattern.covers(candidate->platform().backend(), candidate->type()))
        continue;
      if (pattern.index.value_or(index) == index)
        matches_.push_back(Handles::wrap<device>(candidate));
      ++index;
    }
  }
}

int filter_selector::operator()(const device &candidate) const {
  return std::ranges::count(matches_, candidate) != 0 ? default_selector_v(candidate) : -1;
}

} // namespace ext::oneapi
SCYTHE_END_SYCL
