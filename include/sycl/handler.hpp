// Describes one command, and what it depends on.
#pragma once

#include <scythe/abi/kernel.hpp>
#include <sycl/access.hpp>
#include <sycl/detail/kernel_body.hpp>
#include <sycl/event.hpp>
#include <sycl/interop_handle.hpp>
#include <sycl/nd_range.hpp>

#include <new>

SCYTHE_BEGIN_SYCL
namespace detail {

/// Returns the offset of room for `counts[0] * ... * element_size` bytes of local memory.
SCYTHE_API std::size_t reserve_local_memory(handler &commands,
                                            const std::array<std::size_t, 3> &counts,
                                            std::size_t element_size, std::size_t alignment);

/// `count * element_size`; throws `errc::invalid` if that overflows.
SCYTHE_API std::size_t bytes_of(std::size_t count, std::size_t element_size);

/// Whether `Args` are reductions and a kernel, and do not start with events or an offset.
template <typename... Args> inline constexpr bool are_kernel_arguments_v = false;
template <typename Kernel> inline constexpr bool are_kernel_arguments_v<Kernel> = true;
template <typename First, typename Second, typename... Rest>
inline constexpr bool are_kernel_arguments_v<First, Second, Rest...> =
    !std::is_convertible_v<First, Dependencies> && !std::is_convertible_v<First, id<1>> &&
    !std::is_convertible_v<First, id<2>> && !std::is_convertible_v<First, id<3>>;

/// Keeps a parameter from taking part in deduction.
template <typename T> using Exactly = std::enable_if_t<true, T>;

/// Lets a call with explicit template arguments find the real ones, in reduction.hpp.
template <typename Name> void launch_reduction() = delete;

} // namespace detail

class SCYTHE_API handler {
  using Kind = scythe::abi::KernelKind;

public:
  handler(const handler &) = delete;
  handler &operator=(const handler &) = delete;

  void depends_on(detail::Dependencies events);

  template <typename Name = detail::Unnamed, typename Kernel>
  void single_task(const Kernel &kernel) {
    launch<Name, Kind::single_task, 1>({}, detail::SingleTask{}, kernel);
  }

  // A template could not deduce the dimensions from a number or from braces.
#define SCYTHE_PARALLEL_FOR(D)                                                                     \
  template <typename Name = detail::Unnamed, typename... Rest,                                     \
            SCYTHE_IF(detail::are_kernel_arguments_v<Rest...>)>                                    \
  void parallel_for(range<D> extent, Rest &&...rest) {                                             \
    if constexpr (sizeof...(Rest) == 1)                                                            \
      launch<Name, Kind::range, D>(detail::shape_of(extent), detail::OverRange<D>{}, rest...);     \
    else                                                                                           \
      reduce<Name>(extent, rest...);                                                               \
  }                                                                                                \
  template <typename Name = detail::Unnamed, typename Kernel>                                      \
  void parallel_for(range<D> extent, id<D> offset, const Kernel &kernel) {                         \
    launch<Name, Kind::range, D>(detail::shape_of(extent), detail::OverOffsetRange<D>{{}, offset}, \
                                 kernel);                                                          \
  }
  SCYTHE_PARALLEL_FOR(1)
  SCYTHE_PARALLEL_FOR(2)
  SCYTHE_PARALLEL_FOR(3)
#undef SCYTHE_PARALLEL_FOR

  template <typename Name = detail::Unnamed, int D, typename... Rest>
  void parallel_for(nd_range<D> space, Rest &&...rest) {
    if constexpr (sizeof...(Rest) == 1)
      launch<Name, Kind::nd_range, D>(
          detail::shape_of(space.get_global_range(), space.get_local_range(), space.get_offset()),
          detail::OverNdRange<D>{}, rest...);
    else
      reduce<Name>(space, rest...);
  }

  template <typename Name = detail::Unnamed, typename Kernel, int D>
  void parallel_for_work_group(range<D> group_count, range<D> group_size, const Kernel &kernel) {
    launch<Name, Kind::nd_range, D>(detail::shape_of(group_count * group_size, group_size),
                                    detail::OverWorkGroups<D>{}, kernel);
  }
  template <typename Name = detail::Unnamed, typename Kernel, int D>
  void parallel_for_work_group(range<D> group_count, const Kernel &kernel) {
    parallel_for_work_group<Name>(group_count, range<D>() + 1, kernel);
  }

  template <typename Task> void host_task(Task &&task) {
    using Stored = detail::HostTaskOf<std::decay_t<Task>>;
    set_host_task(std::unique_ptr<detail::HostTask>(new Stored(std::forward<Task>(task))));
  }

  void memcpy(void *destination, const void *source, std::size_t bytes);
  void memset(void *destination, int value, std::size_t bytes);
  void prefetch(const void *address, std::size_t bytes);
  void mem_advise(const void *address, std::size_t bytes, int advice);

  template <typename T> void copy(const T *source, T *destination, std::size_t count) {
    this->memcpy(destination, source, detail::bytes_of(count, sizeof(T)));
  }
  template <typename T> void fill(void *destination, const T &pattern, std::size_t count) {
    fill_bytes(destination, std::addressof(pattern), sizeof(T), count);
  }

  /// Later commands of the queue wait for all earlier ones, or for just the given events.
  void ext_oneapi_barrier();
  void ext_oneapi_barrier(detail::Dependencies events);

private:
  friend scythe::runtime::Handles;
  handler(detail::Wrap, scythe::runtime::CommandGroup *impl) : impl_(impl) {}

  template <typename Name, Kind K, int D, typename Form, typename Kernel>
  void launch(const detail::LaunchShape &shape, const Form &form, const Kernel &kernel) {
    using Body = detail::Body<Form, Kernel>;
    using Compiled = scythe::abi::KernelOf<detail::KernelName<Name, Kernel>, Body, K, D>;
    // A device gets the closure's bytes, so its destructor has nothing to undo.
    ::new (begin_kernel(Compiled::get(), shape)) Body(form, kernel);
    end_capture();
  }

  template <typename Name, typename... Args> void reduce(Args &...args) {
    using detail::launch_reduction;
    launch_reduction<Name>(*this, args...);
  }

  /// Returns room for the closure. Accessors that are copied until `end_capture` become bound.
  void *begin_kernel(const scythe::abi::Kernel &kernel, const detail::LaunchShape &shape);
  void end_capture();
  void set_host_task(std::unique_ptr<detail::HostTask> task);
  void fill_bytes(void *destination, const void *pattern, std::size_t pattern_bytes,
                  std::size_t count);

  scythe::runtime::CommandGroup *impl_;
};

SCYTHE_END_SYCL
