// Commands as free functions, which return no event.
#pragma once

#include <sycl/queue.hpp>

SCYTHE_BEGIN_SYCL
namespace ext::oneapi::experimental {

template <typename Function> event submit_with_event(queue target, Function &&describe) {
  return target.submit(std::forward<Function>(describe));
}
template <typename Function> void submit(queue target, Function &&describe) {
  target.submit(std::forward<Function>(describe));
}

// Each function takes a handler or a queue, whose members have the same names.
#define SCYTHE_ENQUEUE_FUNCTIONS(Target)                                                           \
  template <typename Name = ::sycl::detail::Unnamed, typename Kernel>                              \
  void single_task(Target target, const Kernel &kernel) {                                          \
    target.single_task<Name>(kernel);                                                              \
  }                                                                                                \
  template <typename Name = ::sycl::detail::Unnamed, int D, typename Kernel,                       \
            typename... Reductions>                                                                \
  void parallel_for(Target target, range<D> extent, const Kernel &kernel,                          \
                    Reductions &&...reductions) {                                                  \
    target.parallel_for<Name>(extent, reductions..., kernel);                                      \
  }                                                                                                \
  template <typename Name = ::sycl::detail::Unnamed, int D, typename Kernel,                       \
            typename... Reductions>                                                                \
  void nd_launch(Target target, nd_range<D> space, const Kernel &kernel,                           \
                 Reductions &&...reductions) {                                                     \
    target.parallel_for<Name>(space, reductions..., kernel);                                       \
  }                                                                                                \
  template <typename T>                                                                            \
  void copy(Target target, const T *source, T *destination, std::size_t count) {                   \
    target.copy(source, destination, count);                                                       \
  }                                                                                                \
  template <typename T>                                                                            \
  void fill(Target target, T *destination, const T &pattern, std::size_t count) {                  \
    target.fill(destination, pattern, count);                                                      \
  }                                                                                                \
  inline void memcpy(Target target, void *destination, const void *source, std::size_t bytes) {    \
    target.memcpy(destination, source, bytes);                                                     \
  }                                                                                                \
  inline void memset(Target target, void *destination, int value, std::size_t bytes) {             \
    target.memset(destination, value, bytes);                                                      \
  }                                                                                                \
  inline void prefetch(Target target, void *address, std::size_t bytes) {                          \
    target.prefetch(address, bytes);                                                               \
  }                                                                                                \
  inline void mem_advise(Target target, void *address, std::size_t bytes, int advice) {            \
    target.mem_advise(address, bytes, advice);                                                     \
  }
SCYTHE_ENQUEUE_FUNCTIONS(handler &)
SCYTHE_ENQUEUE_FUNCTIONS(queue)
#undef SCYTHE_ENQUEUE_FUNCTIONS

inline void barrier(handler &commands) { commands.ext_oneapi_barrier(); }
inline void barrier(queue target) { target.ext_oneapi_submit_barrier(); }

inline void partial_barrier(handler &commands, const std::vector<event> &events) {
  commands.ext_oneapi_barrier(events);
}
inline void partial_barrier(queue target, const std::vector<event> &events) {
  target.ext_oneapi_submit_barrier(events);
}

} // namespace ext::oneapi::experimental
SCYTHE_END_SYCL
