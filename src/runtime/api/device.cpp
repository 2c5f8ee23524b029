// Devices and platforms.
#include "runtime/api/handles.hpp"
#include "runtime/devices/partition.hpp"
#include "runtime/devices/platform.hpp"
#include "runtime/errors.hpp"

#include <sycl/context.hpp>
#include <sycl/ext/oneapi/experimental/current_device.hpp>

#include <algorithm>

using namespace scythe::runtime;

SCYTHE_BEGIN_SYCL

std::ostream &operator<<(std::ostream &out, backend name) {
  switch (name) {
  case backend::host:
    return out << "host";
  case backend::opencl:
    return out << "opencl";
  case backend::ext_oneapi_level_zero:
    return out << "ext_oneapi_level_zero";
  case backend::ext_oneapi_cuda:
    return out << "ext_oneapi_cuda";
  case backend::all:
    return out << "all";
  case backend::ext_oneapi_hip:
    return out << "ext_oneapi_hip";
  case backend::ext_oneapi_native_cpu:
    return out << "ext_oneapi_native_cpu";
  case backend::ext_oneapi_offload:
    return out << "ext_oneapi_offload";
  }
  return out << "unknown";
}

device::device() : device(default_selector_v) {}

std::vector<device> device::get_devices(info::device_type type) {
  if (type == info::device_type::automatic)
    return find_devices(info::device_type::all).empty() ? std::vector<device>()
                                                        : std::vector{device()};
  return Handles::wrap_all<device>(find_devices(type));
}

backend device::get_backend() const noexcept { return impl_->platform().backend(); }

platform device::get_platform() const { return Handles::wrap<platform>(&impl_->platform()); }

bool device::has(aspect feature) const { return impl_->has(feature); }

bool device::has_extension(const std::string &extension) const {
  return std::ranges::count(get_info<info::device::extensions>(), extension) != 0;
}

std::vector<device> device::partition_equally(std::size_t count) const {
  return Handles::wrap_all<device>(scythe::runtime::partition_equally(*impl_, count));
}

std::vector<device> device::partition_by_counts(const std::vector<std::size_t> &counts) const {
  return Handles::wrap_all<device>(scythe::runtime::partition_by_counts(*impl_, counts));
}

std::vector<device> device::partition_by_domain(info::partition_affinity_domain domain) const {
  return Handles::wrap_all<device>(scythe::runtime::partition_by_domain(*impl_, domain));
}

std::vector<device> device::partition(info::partition_property) const {
  fail(errc::feature_not_supported, "this program's headers cannot partition ", impl_->info().name,
       "; compile it again");
}

std::vector<platform> platform::get_platforms() {
  std::vector<platform> found;
  for (Family &family : all_families())
    for (Platform *candidate : family.platforms())
      found.push_back(Handles::wrap<platform>(candidate));
  return found;
}

backend platform::get_backend() const noexcept { return impl_->backend(); }

std::vector<device> platform::get_devices(info::device_type type) const {
  if (type == info::device_type::automatic)
    return {get_devices().front()};
  return Handles::wrap_all<device>(impl_->devices(type));
}

bool platform::has(aspect feature) const {
  return std::ranges::all_of(impl_->devices(), [&](Device *each) { return each->has(feature); });
}

bool platform::has_extension(const std::string &extension) const {
  return std::ranges::count(get_info<info::platform::extensions>(), extension) != 0;
}

context platform::khr_get_default_context() const {
  return Handles::wrap<context>(impl_->default_context());
}

context platform::ext_oneapi_get_default_context() const { return khr_get_default_context(); }

namespace ext::oneapi::experimental::this_thread {
namespace {

thread_local Device *current_device = nullptr;

} // namespace

device get_current_device() {
  return current_device != nullptr ? Handles::wrap<device>(current_device) : device();
}

void set_current_device(const device &chosen) { current_device = Handles::impl(chosen); }

} // namespace ext::oneapi::experimental::this_thread
SCYTHE_END_SYCL
