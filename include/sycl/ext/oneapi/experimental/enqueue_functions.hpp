// Commands as free functions, which return no event.
#pragma once

#include <sycl/ext/oneapi/experimental/graph/command_graph.hpp>
#include <sycl/queue.hpp>

SCYTHE_BEGIN_SYCL
namespace detail {

/// After a `kernel` object come its arguments, and after any other kernel its reductions.
template <typename Name, typename Space, typename List, typename Kernel, typename... Rest>
void enqueue_kernel(handler &commands, const Space &space, const List &properties,
                    const Kernel &kernel, const Rest &...rest) {
  if constexpr (std::is_same_v<Kernel, sycl::kernel>) {
    commands.set_args(rest...);
    commands.parallel_for(space, properties, kernel);
  } else {
    commands.parallel_for<Name>(space, properties, rest..., kernel);
  }
}

template <typename Name, typename... Args> void enqueue_kernel(queue &target, const Args &...args) {
  target.submit([&](handler &commands) { detail::enqueue_kernel<Name>(commands, args...); });
}

struct LaunchConfigParts {
  template <typename Name, typename Target, typename Config, typename... Args>
  static void enqueue(Target &target, const Config &config, const Args &...args) {
    detail::enqueue_kernel<Name>(target, config.space_, config.properties_, args...);
  }
};

} // namespace detail

namespace ext::oneapi::experimental {

/// A `range` or an `nd_range`, and the properties of a launch over it.
template <typename RangeT, typename PropertiesT = empty_properties_t> class launch_config {
  static_assert(is_property_list_v<PropertiesT>, "wrap the launch's properties in properties{}");

public:
  launch_config(RangeT space, PropertiesT given = {}) : space_(space), properties_(given) {}

private:
  friend sycl::detail::LaunchConfigParts;

  RangeT space_;
  PropertiesT properties_;
};

template <typename RangeT> launch_config(RangeT) -> launch_config<RangeT>;

template <typename Function> event submit_with_event(queue target, Function &&describe) {
  return target.submit([&](handler &commands) { describe(commands); });
}
template <typename Function> void submit(queue target, Function &&describe) {
  target.submit([&](handler &commands) { describe(commands); });
}

// No property of a submission changes anything.
template <typename Function, typename... Values>
event submit_with_event(queue target, sycl::detail::Properties<Values...>, Function &&describe) {
  return experimental::submit_with_event(std::move(target), describe);
}
template <typename Function, typename... Values>
void submit(queue target, sycl::detail::Properties<Values...>, Function &&describe) {
  experimental::submit(std::move(target), describe);
}

template <typename... Args>
void single_task(handler &commands, const kernel &object, Args &&...args) {
  commands.set_args(args...);
  commands.single_task(object);
}
template <typename... Args> void single_task(queue target, const kernel &object, Args &&...args) {
  target.submit([&](handler &commands) { experimental::single_task(commands, object, args...); });
}

#define SCYTHE_ENQUEUE_KERNEL(Target, name, Space)                                                 \
  template <typename Name = ::sycl::detail::Unnamed, int D, typename Kernel, typename... Rest>     \
  void name(Target target, Space<D> space, const Kernel &kernel, Rest &&...rest) {                 \
    ::sycl::detail::enqueue_kernel<Name>(target, space, empty_properties_t(), kernel, rest...);    \
  }                                                                                                \
  template <typename Name = ::sycl::detail::Unnamed, int D, typename List, typename Kernel,        \
            typename... Rest>                                                                      \
  void name(Target target, launch_config<Space<D>, List> config, const Kernel &kernel,             \
            Rest &&...rest) {                                                                      \
    ::sycl::detail::LaunchConfigParts::enqueue<Name>(target, config, kernel, rest...);             \
  }

// Each function takes a handler or a queue, whose members have the same names.
#define SCYTHE_ENQUEUE_FUNCTIONS(Target)                                                           \
  template <typename Name = ::sycl::detail::Unnamed, typename Kernel,                              \
            SCYTHE_IF(!std::is_same_v<Kernel, kernel>)>                                            \
  void single_task(Target target, const Kernel &body) {                                            \
    target.single_task<Name>(body);                                                                \
  }                                                                                                \
  SCYTHE_ENQUEUE_KERNEL(Target, parallel_for, range)                                               \
  SCYTHE_ENQUEUE_KERNEL(Target, nd_launch, nd_range)                                               \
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
  }                                                                                                \
  inline void execute_graph(Target target, const command_graph<graph_state::executable> &graph) {  \
    target.ext_oneapi_graph(graph);                                                                \
  }
SCYTHE_ENQUEUE_FUNCTIONS(handler &)
SCYTHE_ENQUEUE_FUNCTIONS(queue)
#undef SCYTHE_ENQUEUE_FUNCTIONS
#undef SCYTHE_ENQUEUE_KERNEL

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
