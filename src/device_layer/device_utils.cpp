#include <scythe/device_utils.hpp>

#include <algorithm>

namespace scythe {
inline namespace utils_v1 {
namespace {

namespace query = sycl::info::device;
using sycl::info::device_type;

enum PciVendor : std::uint32_t { amd = 0x1002, nvidia = 0x10de, intel = 0x8086 };

bool is_made_by(PciVendor vendor, const sycl::device &device) {
  return device.get_info<query::vendor_id>() == vendor;
}

/// Where the list has the device, or else its nearest ancestor.
auto find_lineage(const std::vector<sycl::device> &list, sycl::device device) {
  auto found = std::ranges::find(list, device);
  while (found == list.end() && is_subdevice(device)) {
    device = get_parent_device(device);
    found = std::ranges::find(list, device);
  }
  return found;
}

} // namespace

std::string to_string(backend_t backend) {
  constexpr const char *names[] = {"none",   "Host", "Level Zero", "OpenCL",
                                   "Nvidia", "AMD",  "Native CPU"};
  const auto number = static_cast<std::size_t>(backend);
  return names[number < std::size(names) ? number : 0];
}

std::string to_string(device_type type) {
  switch (type) {
  case device_type::cpu:
    return "cpu";
  case device_type::gpu:
    return "gpu";
  case device_type::accelerator:
    return "accelerator";
  case device_type::custom:
    return "custom";
  case device_type::automatic:
    return "automatic";
  case device_type::host:
    return "host";
  case device_type::all:
    return "all";
  }
  return "unknown";
}

backend_t get_backend(const sycl::device &device) {
  switch (device.get_backend()) {
  case sycl::backend::ext_oneapi_native_cpu:
    return backend_t::native_cpu;
  case sycl::backend::ext_oneapi_cuda:
    return backend_t::nvidia;
  case sycl::backend::ext_oneapi_hip:
    return backend_t::amd;
  case sycl::backend::ext_oneapi_level_zero:
    return backend_t::level0;
  case sycl::backend::opencl:
    return backend_t::opencl;
  default:
    return backend_t::unknown;
  }
}

backend_t get_gpu_backend() {
  return get_devices(device_type::gpu).empty() ? backend_t::none
                                               : get_backend(sycl::device(sycl::gpu_selector_v));
}

bool is_host(const sycl::device &device) { return device.is_host(); }

bool is_host(const sycl::platform &platform) {
  return std::ranges::any_of(platform.get_devices(), &sycl::device::is_host);
}

bool are_equal(const sycl::device &first, const sycl::device &second) { return first == second; }

bool dev_ctx_consistency_check(const sycl::device &device, const sycl::context &context) {
  const std::vector<sycl::device> members = context.get_devices();
  return find_lineage(members, device) != members.end();
}

status_t check_device(engine_kind_t kind, const sycl::device &device,
                      const sycl::context &context) {
  const bool is_of_kind = kind == engine_kind_t::any_engine ||
                          (kind == engine_kind_t::cpu && device.is_cpu()) ||
                          (kind == engine_kind_t::gpu && device.is_gpu());
  return is_of_kind && dev_ctx_consistency_check(device, context) ? status_t::success
                                                                  : status_t::invalid_arguments;
}

bool is_intel_device(const sycl::device &device) { return is_made_by(intel, device); }

bool is_nvidia_gpu(const sycl::device &device) {
  return device.is_gpu() && is_made_by(nvidia, device);
}

bool is_amd_gpu(const sycl::device &device) { return device.is_gpu() && is_made_by(amd, device); }

bool is_intel_platform(const sycl::platform &platform) {
  return platform.get_info<sycl::info::platform::vendor>().starts_with("Intel");
}

bool is_subdevice(const sycl::device &device) {
  return device.get_info<query::partition_type_property>() !=
         sycl::info::partition_property::no_partition;
}

sycl::device get_parent_device(const sycl::device &device) {
  return is_subdevice(device) ? device.get_info<query::parent_device>() : device;
}

sycl::device get_root_device(const sycl::device &device) {
  return is_subdevice(device) ? get_root_device(get_parent_device(device)) : device;
}

std::vector<sycl::device> get_devices(device_type type, backend_t backend) {
  std::vector<sycl::device> devices = sycl::device::get_devices(type);
  if (backend != backend_t::unknown)
    std::erase_if(devices, [&](const sycl::device &each) { return get_backend(each) != backend; });
  return devices;
}

status_t get_device_index(std::size_t *index, const sycl::device &device) {
  const std::vector<sycl::device> peers =
      get_devices(device.get_info<query::device_type>(), get_backend(device));
  const auto found = find_lineage(peers, device);
  if (index == nullptr || found == peers.end())
    return status_t::invalid_arguments;
  *index = found - peers.begin();
  return status_t::success;
}

} // namespace utils_v1
} // namespace scythe
