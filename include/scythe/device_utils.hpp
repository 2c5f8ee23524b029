// Questions that applications ask about devices, under the names that oneDNN gives them.
#pragma once

#include <sycl/sycl.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace scythe {
inline namespace utils_v1 {

using buffer_u8_t = ::sycl::buffer<std::uint8_t, 1>;

enum class status_t { success, invalid_arguments };
enum class engine_kind_t { any_engine, cpu, gpu };
/// Every device has a known back end, so `unknown` only ever means none in particular.
enum class backend_t { unknown, host, level0, opencl, nvidia, amd, native_cpu, none = unknown };

SCYTHE_API std::string to_string(backend_t backend);
SCYTHE_API std::string to_string(::sycl::info::device_type type);

SCYTHE_API backend_t get_backend(const ::sycl::device &device);
/// That of the GPU which SYCL would select, or `none`.
SCYTHE_API backend_t get_gpu_backend();

/// Always false: SYCL 2020 has no host device, and the native CPU is a CPU like any other.
SCYTHE_API bool is_host(const ::sycl::device &device);
SCYTHE_API bool is_host(const ::sycl::platform &platform);

/// The same hardware, seen through two back ends, is two devices.
SCYTHE_API bool are_equal(const ::sycl::device &first, const ::sycl::device &second);

/// Whether the context holds the device, or one that it was partitioned from.
SCYTHE_API bool dev_ctx_consistency_check(const ::sycl::device &device,
                                          const ::sycl::context &context);
/// The same, and that the device is of that kind.
SCYTHE_API status_t check_device(engine_kind_t kind, const ::sycl::device &device,
                                 const ::sycl::context &context);

// A device's vendor is that of its hardware, whichever back end shows it.
SCYTHE_API bool is_intel_device(const ::sycl::device &device);
SCYTHE_API bool is_nvidia_gpu(const ::sycl::device &device);
SCYTHE_API bool is_amd_gpu(const ::sycl::device &device);
/// Whether Intel made the driver.
SCYTHE_API bool is_intel_platform(const ::sycl::platform &platform);

SCYTHE_API bool is_subdevice(const ::sycl::device &device);
// Both give a root device itself.
SCYTHE_API ::sycl::device get_parent_device(const ::sycl::device &device);
SCYTHE_API ::sycl::device get_root_device(const ::sycl::device &device);

/// Those of every vendor, in an order that never changes. `unknown` admits every back end.
SCYTHE_API std::vector<::sycl::device> get_devices(::sycl::info::device_type type,
                                                   backend_t backend = backend_t::unknown);
/// Its place in `get_devices` of its own type and back end. A sub-device that is not in that list
/// has the place of its nearest ancestor. If there is none, this fails and writes nothing.
SCYTHE_API status_t get_device_index(std::size_t *index, const ::sycl::device &device);

} // namespace utils_v1
} // namespace scythe
