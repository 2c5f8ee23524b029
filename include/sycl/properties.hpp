// The properties of queues, buffers, images, accessors and reductions.
#pragma once

#include <sycl/context.hpp>
#include <sycl/property_list.hpp>

#include <mutex>

SCYTHE_BEGIN_SYCL

#define SCYTHE_PROPERTY_WITH_ID(owner, name, id)                                                   \
  struct name : ::sycl::detail::Property<::sycl::detail::PropertyId::id,                           \
                                         ::sycl::detail::PropertyOwner::owner>
#define SCYTHE_PROPERTY(owner, name) SCYTHE_PROPERTY_WITH_ID(owner, name, name)

namespace property {

SCYTHE_PROPERTY(accessor, no_init){};

namespace queue {
SCYTHE_PROPERTY(queue, in_order){};
SCYTHE_PROPERTY(queue, enable_profiling){};
} // namespace queue

namespace reduction {
SCYTHE_PROPERTY(reduction, initialize_to_identity){};
} // namespace reduction

#define SCYTHE_MEMORY_PROPERTIES(owner, prefix)                                                    \
  namespace owner {                                                                                \
  SCYTHE_PROPERTY_WITH_ID(owner, use_host_ptr, prefix##use_host_ptr){};                            \
  SCYTHE_PROPERTY_WITH_ID(owner, use_mutex, prefix##use_mutex) {                                   \
    use_mutex(std::mutex & mutex) : mutex_(&mutex) {}                                              \
    std::mutex *get_mutex_ptr() const { return mutex_; }                                           \
                                                                                                   \
  private:                                                                                         \
    std::mutex *mutex_;                                                                            \
  };                                                                                               \
  SCYTHE_PROPERTY_WITH_ID(owner, context_bound, prefix##context_bound) {                           \
    context_bound(context bound) : context_(std::move(bound)) {}                                   \
    context get_context() const { return context_; }                                               \
                                                                                                   \
  private:                                                                                         \
    context context_;                                                                              \
  };                                                                                               \
  }
SCYTHE_MEMORY_PROPERTIES(buffer, )
SCYTHE_MEMORY_PROPERTIES(image, image_)
#undef SCYTHE_MEMORY_PROPERTIES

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
#undef SCYTHE_PROPERTY_WITH_ID

SCYTHE_END_SYCL
