// Compiles the answers in the tables of sycl/info.
#include "runtime/api/handles.hpp"
#include "runtime/devices/context.hpp"
#include "runtime/devices/platform.hpp"
#include "runtime/errors.hpp"
#include "runtime/sizes.hpp"

#include <sycl/context.hpp>

using namespace scythe::runtime;

SCYTHE_BEGIN_SYCL
namespace {

template <int Dimensions> range<Dimensions> by_dimension(const Sizes &by_axis) {
  range<Dimensions> sizes;
  for (int d = 0; d < Dimensions; ++d)
    sizes[d] = by_axis[Dimensions - 1 - d];
  return sizes;
}

} // namespace

namespace info {
namespace {

/// A sub-buffer may start at any element, but programs expect to be told a figure like OpenCL's.
constexpr std::uint32_t sub_buffer_alignment = 128;

std::vector<aspect> aspects_of(const Device &self) {
  std::vector<aspect> aspects = {
#define __SYCL_ASPECT(name, number) aspect::name,
#include <sycl/info/aspects.def>
#undef __SYCL_ASPECT
  };
  std::erase_if(aspects, [&](aspect feature) { return !self.has(feature); });
  return aspects;
}

/// SYCL 1.2.1 programs ask for these in place of aspects.
std::vector<std::string> extension_names() {
  return {"cl_khr_fp16", "cl_khr_fp64", "cl_khr_int64_base_atomics",
          "cl_khr_int64_extended_atomics"};
}

std::vector<fp_config> ieee_arithmetic() {
  using enum fp_config;
  return {denorm, inf_nan, round_to_nearest, round_to_zero, round_to_inf, fma};
}

std::vector<memory_order> all_orders() {
  using enum memory_order;
  return {relaxed, acquire, release, acq_rel, seq_cst};
}

std::vector<memory_scope> all_scopes() {
  return {memory_scope::work_item, memory_scope::sub_group, memory_scope::work_group,
          memory_scope::device, memory_scope::system};
}

[[noreturn]] sycl::device parent_of(const Device &self) {
  fail(errc::invalid, self.info().name, " is not a sub-device, so it has no parent");
}

} // namespace

#define SCYTHE_INFO(name, type, ...)                                                               \
  type name::of(const Subject &subject) {                                                          \
    [[maybe_unused]] const auto &self = *Handles::impl(subject);                                   \
    SCYTHE_FACTS                                                                                   \
    return __VA_ARGS__;                                                                            \
  }

#define SCYTHE_FACTS
namespace context {
using Subject = sycl::context;
#include <sycl/info/context.def>
} // namespace context
#undef SCYTHE_FACTS

#define SCYTHE_FACTS [[maybe_unused]] const auto &facts = self.info();
namespace platform {
using Subject = sycl::platform;
#include <sycl/info/platform.def>
} // namespace platform

namespace device {
using Subject = sycl::device;
#include <sycl/info/device.def>

template <int Dimensions>
range<Dimensions> max_work_item_sizes<Dimensions>::of(const sycl::device &subject) {
  return by_dimension<Dimensions>(Handles::impl(subject)->info().max_local_size);
}
template struct max_work_item_sizes<1>;
template struct max_work_item_sizes<2>;
template struct max_work_item_sizes<3>;
} // namespace device

} // namespace info

namespace ext::intel::info::device {
namespace {

std::uint64_t free_memory_of(const Device &self) {
  return call_backend([&] { return self.driver().free_memory_bytes(); });
}

} // namespace

#define SCYTHE_INTEL_INFO(query, feature, type, ...)                                               \
  type query::of(const sycl::device &subject) {                                                    \
    const Device &self = *Handles::impl(subject);                                                  \
    const auto &facts = self.info();                                                               \
    if (!self.has(aspect::feature))                                                                \
      fail(errc::feature_not_supported, facts.name,                                                \
           " has no " #query "; ask for aspect::" #feature " first");                              \
    return __VA_ARGS__;                                                                            \
  }
#include <sycl/info/intel_device.def>
} // namespace ext::intel::info::device

namespace ext::oneapi::experimental::info::device {

std::size_t max_global_work_groups::of(const sycl::device &subject) {
  return saturating_product(Handles::impl(subject)->info().max_group_count);
}

template <int Dimensions>
id<Dimensions> max_work_groups<Dimensions>::of(const sycl::device &subject) {
  return by_dimension<Dimensions>(Handles::impl(subject)->info().max_group_count);
}
template struct max_work_groups<1>;
template struct max_work_groups<2>;
template struct max_work_groups<3>;

} // namespace ext::oneapi::experimental::info::device
SCYTHE_END_SYCL
