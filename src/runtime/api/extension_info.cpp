// Answers the device queries of extensions.
#include "runtime/api/handles.hpp"
#include "runtime/devices/architecture.hpp"
#include "runtime/errors.hpp"
#include "runtime/sizes.hpp"

#include <sycl/ext/oneapi/experimental/composite_device.hpp>

using namespace scythe::runtime;

SCYTHE_BEGIN_SYCL
namespace {

using ext::oneapi::experimental::arch_category;
using ext::oneapi::experimental::architecture;
using Facts = scythe::backend::DeviceInfo;

const Facts &facts_of(const device &subject) { return Handles::impl(subject)->info(); }

std::uint64_t free_memory_of(const Device &self) {
  return call_backend([&] { return self.driver().free_memory_bytes(); });
}

/// Data moves on both edges of the clock.
std::uint64_t bytes_per_second(const Facts &facts) {
  return 2'000'000ULL * facts.memory_clock_mhz * (facts.memory_bus_bits / 8);
}

} // namespace

bool device::ext_oneapi_architecture_is(architecture wanted) const {
  return architecture_of(*impl_) == wanted;
}

// By name, so that a GPU too new for an enumerator still has its category.
bool device::ext_oneapi_architecture_is(arch_category wanted) const {
  return facts_of(*this).architecture.starts_with(wanted == arch_category::intel_gpu ? "intel_gpu"
                                                  : wanted == arch_category::nvidia_gpu
                                                      ? "nvidia_gpu"
                                                      : "amd_gpu");
}

namespace khr::info::device {

std::size_t max_work_group_range_size::of(const sycl::device &subject) {
  return saturating_product(facts_of(subject).max_group_count);
}

template <int Dimensions>
range<Dimensions> max_work_group_range<Dimensions>::of(const sycl::device &subject) {
  return by_dimension<Dimensions>(facts_of(subject).max_group_count);
}
template struct max_work_group_range<1>;
template struct max_work_group_range<2>;
template struct max_work_group_range<3>;

} // namespace khr::info::device

namespace ext::intel::info::device {
#define SCYTHE_INTEL_INFO(query, feature, type, ...)                                               \
  type query::of(const sycl::device &subject) {                                                    \
    const Device &self = *Handles::impl(subject);                                                  \
    const Facts &facts = self.info();                                                              \
    if (!self.has(aspect::feature))                                                                \
      fail(errc::feature_not_supported, facts.name,                                                \
           " has no " #query "; ask for aspect::" #feature " first");                              \
    return __VA_ARGS__;                                                                            \
  }
#include <sycl/info/intel_device.def>
} // namespace ext::intel::info::device

std::uint32_t ext::codeplay::experimental::info::device::max_registers_per_work_group::of(
    const sycl::device &subject) {
  const Facts &facts = facts_of(subject);
  if (facts.registers_per_work_group == 0)
    fail(errc::invalid, facts.name, " does not limit the registers of a work-group");
  return facts.registers_per_work_group;
}

std::size_t ext::oneapi::info::device::num_compute_units::of(const sycl::device &subject) {
  return facts_of(subject).compute_units;
}

namespace ext::oneapi::experimental::info::device {

experimental::architecture architecture::of(const sycl::device &subject) {
  return architecture_of(*Handles::impl(subject));
}

std::vector<sycl::device> component_devices::of(const sycl::device &) { return {}; }

sycl::device composite_device::of(const sycl::device &subject) {
  fail(errc::invalid, facts_of(subject).name,
       " is no part of a composite device; ask for aspect::ext_oneapi_is_component first");
}

std::size_t max_global_work_groups::of(const sycl::device &subject) {
  return khr::info::device::max_work_group_range_size::of(subject);
}

template <int Dimensions>
id<Dimensions> max_work_groups<Dimensions>::of(const sycl::device &subject) {
  return khr::info::device::max_work_group_range<Dimensions>::of(subject);
}
template struct max_work_groups<1>;
template struct max_work_groups<2>;
template struct max_work_groups<3>;

} // namespace ext::oneapi::experimental::info::device
SCYTHE_END_SYCL
