#include <scythe/compat/device_info.hpp>

#include <sycl/info/extensions.hpp>

#include <algorithm>
#include <charconv>
#include <climits>
#include <cstdio>

namespace scythe::compat {
namespace {

namespace core = sycl::info::device;
namespace intel = sycl::ext::intel::info::device;
using sycl::aspect;

// What programs are told of memory that does not describe itself. They divide by these.
constexpr unsigned assumed_memory_mhz = 3200;
constexpr unsigned assumed_bus_bits = 64;
constexpr int assumed_registers = 1 << 16;

int saturate(std::size_t value) { return static_cast<int>(std::min<std::size_t>(value, INT_MAX)); }

template <typename Query>
auto ask_if(const sycl::device &device, aspect needed, typename Query::return_type otherwise = {}) {
  return device.has(needed) ? device.get_info<Query>() : otherwise;
}

std::pair<int, int> capability_of(const sycl::device &device) {
  std::pair capability(9, 0);
  if (device.get_backend() == sycl::backend::ext_oneapi_cuda)
    parse_version_string(device.get_info<core::version>(), capability.first, capability.second);
  return capability;
}

const char *name_of(aspect subject) {
  switch (subject) {
#define __SYCL_ASPECT(name, number)                                                                \
  case aspect::name:                                                                               \
    return #name;
#include <sycl/info/aspects.def>
#undef __SYCL_ASPECT
  default:
    return "(deprecated)";
  }
}

} // namespace

device_info::device_info(const sycl::device &device) {
  namespace oneapi = sycl::ext::oneapi::experimental::info::device;
  namespace codeplay = sycl::ext::codeplay::experimental::info::device;

  set_name(device.get_info<core::name>().c_str());
  std::tie(major_version_, minor_version_) = capability_of(device);
  device_id_ = ask_if<intel::device_id>(device, aspect::ext_intel_device_id);
  uuid_ = ask_if<intel::uuid>(device, aspect::ext_intel_device_info_uuid);

  max_clock_frequency_ = saturate(device.get_info<core::max_clock_frequency>() * std::size_t{1000});
  max_compute_units_ = saturate(device.get_info<core::max_compute_units>());
  max_work_group_size_ = saturate(device.get_info<core::max_work_group_size>());
  max_sub_group_size_ = 1;
  for (const std::size_t size : device.get_info<core::sub_group_sizes>())
    max_sub_group_size_ = std::max(max_sub_group_size_, saturate(size));
  const std::size_t resident_sub_groups =
      ask_if<intel::gpu_eu_count_per_subslice>(device,
                                               aspect::ext_intel_gpu_eu_count_per_subslice) *
      ask_if<intel::gpu_hw_threads_per_eu>(device, aspect::ext_intel_gpu_hw_threads_per_eu);
  max_work_items_per_compute_unit_ =
      std::max(max_work_group_size_, saturate(resident_sub_groups * max_sub_group_size_));
  max_register_size_per_work_group_ =
      device.get_backend() == sycl::backend::ext_oneapi_cuda
          ? saturate(device.get_info<codeplay::max_registers_per_work_group>())
          : assumed_registers;

  set_max_work_item_sizes(device.get_info<core::max_work_item_sizes<3>>());
  set_max_nd_range_size(device.get_info<oneapi::max_work_groups<3>>());
  std::ranges::reverse(block_ints_);
  std::ranges::reverse(grid_ints_);

  integrated_ = device.get_info<core::host_unified_memory>();
  host_unified_memory_ = device.has(aspect::usm_host_allocations);
  global_mem_size_ = device.get_info<core::global_mem_size>();
  local_mem_size_ = device.get_info<core::local_mem_size>();
  global_mem_cache_size_ = saturate(device.get_info<core::global_mem_cache_size>());
  memory_clock_rate_ = 1000 * ask_if<intel::memory_clock_rate>(
                                  device, aspect::ext_intel_memory_clock_rate, assumed_memory_mhz);
  memory_bus_width_ =
      ask_if<intel::memory_bus_width>(device, aspect::ext_intel_memory_bus_width, assumed_bus_bits);

  image1d_max_ = saturate(device.get_info<core::image_max_buffer_size>());
  set_image2d_max(device.get_info<core::image2d_max_width>(),
                  device.get_info<core::image2d_max_height>());
  set_image3d_max(device.get_info<core::image3d_max_width>(),
                  device.get_info<core::image3d_max_height>(),
                  device.get_info<core::image3d_max_depth>());
}

void device_info::set_name(const char *name) { std::snprintf(name_, sizeof name_, "%s", name); }

void device_info::set_max_work_item_sizes(const sycl::id<3> &sizes) {
  for (int d = 0; d < 3; ++d)
    block_ints_[d] = saturate(block_[d] = sizes[d]);
}

void device_info::set_max_nd_range_size(const sycl::id<3> &counts) {
  for (int d = 0; d < 3; ++d)
    grid_ints_[d] = saturate(grid_[d] = counts[d]);
}

void device_info::set_max_nd_range_size(const int counts[3]) {
  set_max_nd_range_size(sycl::id<3>(counts[0], counts[1], counts[2]));
}

void device_info::set_image2d_max(std::size_t width, std::size_t height) {
  std::ranges::transform(std::array{width, height}, image2d_, saturate);
}

void device_info::set_image3d_max(std::size_t width, std::size_t height, std::size_t depth) {
  std::ranges::transform(std::array{width, height, depth}, image3d_, saturate);
}

void parse_version_string(const std::string &text, int &major, int &minor) {
  major = minor = 0;
  const char *const end = text.data() + text.size();
  const std::size_t digit = text.find_first_of("0123456789");
  if (digit == std::string::npos)
    return;
  const char *const stop = std::find(std::from_chars(&text[digit], end, major).ptr, end, '.');
  if (stop != end)
    std::from_chars(stop + 1, end, minor);
}

int get_major_version(const sycl::device &device) { return capability_of(device).first; }
int get_minor_version(const sycl::device &device) { return capability_of(device).second; }

std::string describe_lack(const sycl::device &device, std::initializer_list<aspect> needed) {
  for (const aspect each : needed)
    if (!device.has(each))
      return device.get_info<core::name>() + " lacks the aspect '" + name_of(each) +
             "', which this code needs; choose another device";
  return {};
}

} // namespace scythe::compat
