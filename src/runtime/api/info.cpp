// Compiles the answers in the tables of sycl/info.
#include "runtime/api/handles.hpp"
#include "runtime/devices/context.hpp"
#include "runtime/devices/partition.hpp"
#include "runtime/devices/platform.hpp"
#include "runtime/errors.hpp"
#include "runtime/graph/lane.hpp"
#include "runtime/image_limits.hpp"
#include "runtime/sizes.hpp"

#include <sycl/kernel_bundle.hpp>
#include <sycl/queue.hpp>

using namespace scythe::runtime;

SCYTHE_BEGIN_SYCL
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

sycl::device parent_of(const Device &self) {
  if (self.origin().parent == nullptr)
    fail(errc::invalid, self.info().name, " is not a sub-device, so it has no parent");
  return Handles::wrap<sycl::device>(self.origin().parent);
}

template <typename Answer> Answer on_opencl(const sycl::device &subject, Answer answer) {
  if (subject.get_backend() != backend::opencl)
    fail(errc::invalid, "only an OpenCL device answers this query; check get_backend() first");
  return answer;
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

std::string detail::backend_info(const device &subject, BackendQuery query) {
  if (query.kind == BackendQuery::Kind::platform_version)
    return subject.get_platform().get_info<info::platform::version>();
  return query.kind == BackendQuery::Kind::device_version
             ? subject.get_info<info::device::version>()
             : subject.get_info<info::device::backend_version>();
}

std::string detail::backend_info(const platform &subject, BackendQuery query) {
  return backend_info(subject.get_devices().front(), query);
}

std::string detail::backend_info(const context &subject, BackendQuery query) {
  return backend_info(subject.get_devices().front(), query);
}

std::string detail::backend_info(const queue &subject, BackendQuery query) {
  return backend_info(subject.get_device(), query);
}

std::string detail::backend_info(const event &subject, BackendQuery query) {
  const Event event = Handles::from_public(subject);
  const Lane *lane = event.source ? event.source->lane() : nullptr;
  return backend_info(lane != nullptr ? Handles::wrap<device>(&lane->device()) : device(), query);
}

SCYTHE_END_SYCL
