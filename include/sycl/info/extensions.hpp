// The device queries of extensions.
#pragma once

#include <sycl/info/descriptors.hpp>

#include <array>

SCYTHE_BEGIN_SYCL

namespace detail {
using uuid_type = std::array<unsigned char, 16>;
} // namespace detail

namespace ext::intel::info::device {
#define SCYTHE_INTEL_INFO(name, feature, type, ...) SCYTHE_DESCRIPTOR(device, name, type)
#include <sycl/info/intel_device.def>
#undef SCYTHE_INTEL_INFO
} // namespace ext::intel::info::device

// Their older names are those of their aspects.
namespace info::device {
#define SCYTHE_INTEL_INFO(name, feature, ...) using feature = ext::intel::info::device::name;
#include <sycl/info/intel_device.def>
#undef SCYTHE_INTEL_INFO
} // namespace info::device

namespace ext::oneapi::info::device {
using num_compute_units = ::sycl::info::device::max_compute_units;
} // namespace ext::oneapi::info::device

namespace ext::oneapi::experimental::info::device {
SCYTHE_DESCRIPTOR(device, max_global_work_groups, std::size_t)

template <int Dimensions> struct max_work_groups {
  using return_type = id<Dimensions>;
  SCYTHE_API static return_type of(const ::sycl::device &subject);
};
} // namespace ext::oneapi::experimental::info::device

SCYTHE_END_SYCL
