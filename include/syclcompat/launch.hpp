// `function<<<grid, block>>>(arguments...)`, written `launch<function>(grid, block, arguments...)`.
// A queue may come before the arguments.
#pragma once

#include <syclcompat/defs.hpp>
#include <syclcompat/device.hpp>
#include <syclcompat/launch_policy.hpp>

namespace syclcompat {

/// Rounds the global size up to whole work-groups.
template <int D> sycl::nd_range<D> compute_nd_range(sycl::range<D> global, sycl::range<D> local) {
  for (int d = 0; d < D; ++d) {
    if (local[d] == 0 || local[d] > global[d])
      throw std::invalid_argument("compute_nd_range: a work-group size of " +
                                  std::to_string(local[d]) + " is not between 1 and the global " +
                                  "size, which is " + std::to_string(global[d]));
    global[d] += (local[d] - global[d] % local[d]) % local[d];
  }
  return {global, local};
}
inline sycl::nd_range<1> compute_nd_range(int global, int local) {
  return compute_nd_range<1>(global > 0 ? global : 0, local > 0 ? local : 0);
}

template <typename Policy, auto Function, typename... Args>
inline constexpr bool args_compatible =
    Policy::HasLocalMem ? std::is_invocable_v<decltype(Function), Args..., char *>
                        : std::is_invocable_v<decltype(Function), Args...>;

namespace detail {

template <int D> sycl::range<3> padded(const sycl::range<D> &extent) {
  sycl::range<3> result(1, 1, 1);
  for (int d = 0; d < D; ++d)
    result[3 - D + d] = extent[d];
  return result;
}

template <int D> sycl::nd_range<3> transform_nd_range(const sycl::nd_range<D> &space) {
  return {detail::padded(space.get_global_range()), detail::padded(space.get_local_range())};
}

template <typename Call, typename List> struct KernelWithProperties {
  template <typename Item> SCYTHE_INLINE void operator()(Item) const { call(); }
  auto get(sycl::ext::oneapi::experimental::properties_tag) const { return list; }

  Call call;
  List list;
};

} // namespace detail

namespace experimental {

template <auto Function, typename Policy, typename... Args>
sycl::event launch(const Policy &policy, sycl::queue queue, Args... arguments) {
  static_assert(args_compatible<Policy, Function, Args...>,
                "the function cannot take these arguments; with a local_mem_size, and only then, "
                "its last parameter is a char *");
  return queue.submit([&](sycl::handler &commands) {
    const auto submit = [&](auto call) {
      const syclcompat::detail::KernelWithProperties<decltype(call), typename Policy::KPropsT>
          kernel{call, policy.get_kernel_properties()};
      commands.parallel_for(policy.get_range(), policy.get_launch_properties(), kernel);
    };
    if constexpr (Policy::HasLocalMem) {
      const sycl::local_accessor<char> memory(policy.get_local_mem_size(), commands);
      submit([=] {
        Function(arguments..., memory.template get_multi_ptr<sycl::access::decorated::no>().get());
      });
    } else {
      submit([=] { Function(arguments...); });
    }
  });
}

template <auto Function, typename Policy, typename... Args>
sycl::event launch(const Policy &policy, Args... arguments) {
  return experimental::launch<Function>(policy, get_default_queue(), arguments...);
}

} // namespace experimental

#define SCYTHE_IF_CALLABLE SCYTHE_IF(std::is_invocable_v<decltype(Function), Args...>)

template <auto Function, int D, typename... Args, SCYTHE_IF_CALLABLE>
sycl::event launch(const sycl::nd_range<D> &space, sycl::queue queue, Args... arguments) {
  static_assert(std::is_void_v<std::invoke_result_t<decltype(Function), Args...>>,
                "a kernel returns void");
  return queue.parallel_for(detail::transform_nd_range(space),
                            [=](sycl::nd_item<3>) { Function(arguments...); });
}
template <auto Function, int D, typename... Args, SCYTHE_IF_CALLABLE>
sycl::event launch(const sycl::nd_range<D> &space, Args... arguments) {
  return syclcompat::launch<Function>(space, get_default_queue(), arguments...);
}

template <auto Function, typename... Args, SCYTHE_IF_CALLABLE>
sycl::event launch(const dim3 &grid, const dim3 &block, sycl::queue queue, Args... arguments) {
  const sycl::range<3> groups = grid, local = block;
  return syclcompat::launch<Function>(sycl::nd_range<3>(groups * local, local), std::move(queue),
                                      arguments...);
}
template <auto Function, typename... Args, SCYTHE_IF_CALLABLE>
sycl::event launch(const dim3 &grid, const dim3 &block, Args... arguments) {
  return syclcompat::launch<Function>(grid, block, get_default_queue(), arguments...);
}

#undef SCYTHE_IF_CALLABLE

} // namespace syclcompat
