// The properties of queues, buffers, accessors and reductions.
#pragma once

#include <sycl/context.hpp>
#include <sycl/property_list.hpp>

#include <mutex>

SCYTHE_BEGIN_SYCL

#define SCYTHE_PROPERTY(owner, name)                                                               \
  struct name : ::sycl::detail::Property<::sycl::detail::PropertyId::name,                         \
                                         ::sycl::detail::PropertyOwner::owner>

namespace property {

SCYTHE_PROPERTY(accessor, no_init){};

namespace queue {
SCYTHE_PROPERTY(queue, in_order){};
SCYTHE_PROPERTY(queue, enable_profiling){};
} // namespace queue

namespace reduction {
SCYTHE_PROPERTY(reduction, initialize_to_identity){};
} // namespace reduction

namespace buffer {

SCYTHE_PROPERTY(buffer, use_host_ptr){};

SCYTHE_PROPERTY(buffer, use_mutex) {
  use_mutex(std::mutex & mutex) : mutex_(&mutex) {}
  std::mutex *get_mutex_ptr() const { return mutex_; }

private:
  std::mutex *mutex_;
};

SCYTHE_PROPERTY(buffer, context_bound) {
  context_bound(context bound) : context_(std::move(bound)) {}
  context get_context() const { return context_; }

private:
  context context_;
};

} // namespace buffer
} // namespace property

inline constexpr property::no_init no_init{};

// Events cost nothing here, so they are never discarded.
namespace ext::oneapi::property::queue {
SCYTHE_PROPERTY(queue, discard_events){};
SCYTHE_PROPERTY(queue, priority_low){};
SCYTHE_PROPERTY(queue, priority_normal){};
SCYTHE_PROPERTY(queue, priority_high){};
} // namespace ext::oneapi::property::queue

namespace ext::intel::property::queue {
SCYTHE_PROPERTY(queue, immediate_command_list){};
SCYTHE_PROPERTY(queue, no_immediate_command_list){};
} // namespace ext::intel::property::queue

#undef SCYTHE_PROPERTY

SCYTHE_END_SYCL
