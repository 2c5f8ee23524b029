// What `get_info` can be asked, and the enumerations in its answers.
#pragma once

#include <sycl/aspects.hpp>
#include <sycl/detail/handle.hpp>
#include <sycl/id.hpp>
#include <sycl/memory_model.hpp>

#include <cstdint>
#include <string>
#include <vector>

/// Declares a query of a `Subject`, which the runtime answers.
#define SCYTHE_DESCRIPTOR(Subject, name, ...)                                                      \
  struct name {                                                                                    \
    using return_type = __VA_ARGS__;                                                               \
    SCYTHE_API static return_type of(const ::sycl::Subject &subject);                              \
  };

/// Declares `get_backend_info` in a class.
#define SCYTHE_BACKEND_INFO                                                                        \
  template <typename Param> typename Param::return_type get_backend_info() const {                 \
    return detail::backend_info(*this, detail::BackendQuery(Param()));                             \
  }

SCYTHE_BEGIN_SYCL

class kernel_id;

namespace info {

enum class device_type { cpu, gpu, accelerator, custom, automatic, host, all };
enum class local_mem_type { none, local, global };
enum class global_mem_cache_type { none, read_only, read_write };
enum class execution_capability { exec_kernel, exec_native_kernel };
enum class event_command_status { submitted, running, complete, ext_oneapi_unknown };

enum class partition_property {
  no_partition,
  partition_equally,
  partition_by_counts,
  partition_by_affinity_domain,
};

enum class partition_affinity_domain {
  not_applicable,
  numa,
  L4_cache,
  L3_cache,
  L2_cache,
  L1_cache,
  next_partitionable,
};

enum class fp_config {
  denorm,
  inf_nan,
  round_to_nearest,
  round_to_zero,
  round_to_inf,
  fma,
  correctly_rounded_divide_sqrt,
  soft_float,
};

namespace platform {
#define SCYTHE_INFO(name, type, ...) SCYTHE_DESCRIPTOR(platform, name, type)
#include <sycl/info/platform.def>
#undef SCYTHE_INFO
} // namespace platform

namespace context {
#define SCYTHE_INFO(name, type, ...) SCYTHE_DESCRIPTOR(context, name, type)
#include <sycl/info/context.def>
#undef SCYTHE_INFO
} // namespace context

namespace device {
#define SCYTHE_INFO(name, type, ...) SCYTHE_DESCRIPTOR(device, name, type)
#include <sycl/info/device.def>
#undef SCYTHE_INFO

template <int Dimensions = 3> struct max_work_item_sizes {
  using return_type = range<Dimensions>;
  SCYTHE_API static return_type of(const sycl::device &subject);
};
} // namespace device

namespace queue {
SCYTHE_DESCRIPTOR(queue, context, sycl::context)
SCYTHE_DESCRIPTOR(queue, device, sycl::device)
} // namespace queue

namespace event {
SCYTHE_DESCRIPTOR(event, command_execution_status, event_command_status)
} // namespace event

namespace event_profiling {
SCYTHE_DESCRIPTOR(event, command_submit, std::uint64_t)
SCYTHE_DESCRIPTOR(event, command_start, std::uint64_t)
SCYTHE_DESCRIPTOR(event, command_end, std::uint64_t)
} // namespace event_profiling

} // namespace info

namespace detail {

/// One of the descriptors that `get_backend_info` takes. Every back end answers them all.
struct BackendQuery {
  enum class Kind { platform_version, device_version, backend_version };

  explicit BackendQuery(info::platform::version) : kind(Kind::platform_version) {}
  explicit BackendQuery(info::device::version) : kind(Kind::device_version) {}
  explicit BackendQuery(info::device::backend_version) : kind(Kind::backend_version) {}

  Kind kind;
};

// Where the subject has several devices, the first answers.
SCYTHE_API std::string backend_info(const device &subject, BackendQuery query);
SCYTHE_API std::string backend_info(const platform &subject, BackendQuery query);
SCYTHE_API std::string backend_info(const context &subject, BackendQuery query);
SCYTHE_API std::string backend_info(const queue &subject, BackendQuery query);
SCYTHE_API std::string backend_info(const event &subject, BackendQuery query);

} // namespace detail
SCYTHE_END_SYCL
