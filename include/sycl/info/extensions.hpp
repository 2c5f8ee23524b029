// The device queries of extensions.
#pragma once

#include <sycl/info/architecture.hpp>
#include <sycl/info/descriptors.hpp>

#include <array>

SCYTHE_BEGIN_SYCL

namespace detail {
using uuid_type = std::array<unsigned char, 16>;
using luid_type = std::array<unsigned char, 8>;
} // namespace detail

namespace khr::info::device {
SCYTHE_DESCRIPTOR(device, max_work_group_range_size, std::size_t)

template <int Dimensions = 3> struct max_work_group_range {
  using return_type = range<Dimensions>;
  SCYTHE_API static return_type of(const ::sycl::device &subject);
};
} // namespace khr::info::device

namespace ext::intel {
enum class throttle_reason {
  power_cap,
  current_limit,
  thermal_limit,
  psu_alert,
  sw_range,
  hw_range,
  other,
};

namespace info::device {
#define SCYTHE_INTEL_INFO(name, feature, type, ...) SCYTHE_DESCRIPTOR(device, name, type)
#include <sycl/info/intel_device.def>
#undef SCYTHE_INTEL_INFO
} // namespace info::device
} // namespace ext::intel

namespace ext::codeplay::experimental::info::device {
SCYTHE_DESCRIPTOR(device, max_registers_per_work_group, std::uint32_t)
} // namespace ext::codeplay::experimental::info::device

namespace ext::oneapi::info::device {
SCYTHE_DESCRIPTOR(device, num_compute_units, std::size_t)
} // namespace ext::oneapi::info::device

namespace ext::oneapi::experimental::info::device {
SCYTHE_DESCRIPTOR(device, architecture, experimental::architecture)
SCYTHE_DESCRIPTOR(device, max_global_work_groups, std::size_t)

// Bindless images
SCYTHE_DESCRIPTOR(device, image_row_pitch_align, std::uint32_t)
SCYTHE_DESCRIPTOR(device, max_image_linear_row_pitch, std::size_t)
SCYTHE_DESCRIPTOR(device, max_image_linear_width, std::size_t)
SCYTHE_DESCRIPTOR(device, max_image_linear_height, std::size_t)
SCYTHE_DESCRIPTOR(device, mipmap_max_anisotropy, float)

template <int Dimensions> struct max_work_groups {
  using return_type = id<Dimensions>;
  SCYTHE_API static return_type of(const ::sycl::device &subject);
};
} // namespace ext::oneapi::experimental::info::device

// Their older names.
namespace info::device {
#define SCYTHE_INTEL_INFO(name, ...) using ext_intel_##name = ext::intel::info::device::name;
#include <sycl/info/intel_device.def>
#undef SCYTHE_INTEL_INFO
using ext_intel_device_info_uuid = ext_intel_uuid;

using ext_oneapi_max_global_work_groups =
    ext::oneapi::experimental::info::device::max_global_work_groups;
using ext_oneapi_max_work_groups_1d = ext::oneapi::experimental::info::device::max_work_groups<1>;
using ext_oneapi_max_work_groups_2d = ext::oneapi::experimental::info::device::max_work_groups<2>;
using ext_oneapi_max_work_groups_3d = ext::oneapi::experimental::info::device::max_work_groups<3>;
} // namespace info::device

SCYTHE_END_SYCL
