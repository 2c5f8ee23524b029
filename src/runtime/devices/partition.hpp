// Sub-devices. Partitioning a device in the same way again gives the same ones, so that their
// threads are not started twice.
#pragma once

#include "runtime/devices/device.hpp"

namespace scythe::runtime {

// A way counts only if it gives two sub-devices or more.
std::uint32_t max_sub_devices(const Device &whole);
std::vector<sycl::info::partition_property> partition_schemes(const Device &whole);
std::vector<sycl::info::partition_affinity_domain> partition_domains(const Device &whole);

std::vector<Device *> partition_equally(Device &whole, std::size_t count);
std::vector<Device *> partition_by_counts(Device &whole, const std::vector<std::size_t> &counts);
std::vector<Device *> partition_by_domain(Device &whole,
                                          sycl::info::partition_affinity_domain domain);

/// Sub-devices share their parent's memory.
inline const Device *root_of(const Device &device) {
  return device.origin().parent != nullptr ? root_of(*device.origin().parent) : &device.original();
}

} // namespace scythe::runtime
