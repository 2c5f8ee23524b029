// Describes one command, and what it depends on.
#pragma once

#include <scythe/abi/kernel.hpp>
#include <sycl/detail/accessor_handle.hpp>
#include <sycl/detail/kernel_argument.hpp>
#include <sycl/detail/kernel_body.hpp>
#include <sycl/detail/kernel_listing.hpp>
#include <sycl/detail/kernel_properties.hpp>
#include <sycl/event.hpp>
#include <sycl/ext/oneapi/bindless_images_interop.hpp>
#include <sycl/ext/oneapi/bindless_images_mem_handle.hpp>
#include <sycl/ext/oneapi/device_global.hpp>
#include <sycl/ext/oneapi/experimental/graph/common.hpp>
#include <sycl/interop_handle.hpp>
#include <sycl/nd_range.hpp>

#include <new>

SCYTHE_BEGIN_SYCL

enum class bundle_state { input, object, executable };
template <bundle_state State> class kernel_bundle;

namespace detail {

/// `count * element_size`; throws `errc::invalid` if that overflows.
SCYTHE_API std::size_t bytes_of(std::size_t count, std::size_t element_size);

/// Whether `Args` are properties, reductions and a kernel, with no events or offset before them.
template <typename... Args> inline constexpr bool are_kernel_arguments_v = false;
template <typename Kernel> inline constexpr bool are_kernel_arguments_v<Kernel> = true;
template <typename First, typename Second, typename... Rest>
inline constexpr bool are_kernel_arguments_v<First, Second, Rest...> =
    !std::is_convertible_v<First, Dependencies> && !std::is_convertible_v<First, id<1>> &&
    !std::is_convertible_v<First, id<2>> && !std::is_convertible_v<First, id<3>>;

template <typename T> inline constexpr bool is_accessor_v = false;
template <typename T, int D, access_mode Mode, target Target, access::placeholder Placeholder>
inline constexpr bool is_accessor_v<accessor<T, D, Mode, Target, Placeholder>> = true;

template <typename T, typename Properties>
using DeviceGlobal = ext::oneapi::experimental::device_global<T, Properties>;

using ExternalSemaphore = ext::oneapi::experimental::external_semaphore;

/// Keeps a parameter from taking part in deduction.
template <typename T> using Exactly = std::enable_if_t<true, T>;

/// How many innermost elements `T` has.
template <typename T> inline constexpr std::size_t element_count_v = 1;
template <typename T, std::size_t N>
inline constexpr std::size_t element_count_v<T[N]> = N * element_count_v<T>;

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
  template <typename Name = detail::Unnamed, typename Kernel, typename... Values>
  void single_task(detail::Properties<Values...> given, const Kernel &kernel) {
    single_task<detail::KernelName<Name, Kernel>>(detail::with_properties(*this, kernel, given));
  }

  // A template could not deduce the dimensions from a number or from braces.
#define SCYTHE_PARALLEL_FOR(D)                                                                     \
  template <typename Name = detail::Unnamed, typename... Rest,                                     \
            SCYTHE_IF(detail::are_kernel_arguments_v<Rest...>)>                                    \
  void parallel_for(range<D> extent, Rest &&...rest) {                                             \
    if constexpr (sizeof...(Rest) == 1)                                                            \
      launch<Name, Kind::range, D>(detail::shape_of(extent), detail::OverRange<D>{}, rest...);     \
    else                                                                                           \
      launch_with_more<Name>(extent, rest...);                                                     \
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
      launch_with_more<Name>(space, rest...);
  }

  template <typename Name = detail::Unnamed, typename Kernel, int D>
  void parallel_for_work_group(range<D> group_count, range<D> group_size, const Kernel &kernel) {
    launch<Name, Kind::nd_range, D>(detail::shape_of(group_count * group_size, group_size),
                                    detail::OverWorkGroups<D>{}, kernel);
  }
  template <typename Name = detail::Unnamed, typename Kernel, int D>
  void parallel_for_work_group(range<D> group_count, const Kernel &kernel) {
    parallel_for_work_group<Name>(group_count, detail::Properties<>(), kernel);
  }
  template <typename Name = detail::Unnamed, typename Kernel, int D, typename... Values>
  void parallel_for_work_group(range<D> group_count, range<D> group_size,
                               detail::Properties<Values...> given, const Kernel &kernel) {
    parallel_for_work_group<detail::KernelName<Name, Kernel>>(
        group_count, group_size, detail::with_properties(*this, kernel, given));
  }
  template <typename Name = detail::Unnamed, typename Kernel, int D, typename... Values>
  void parallel_for_work_group(range<D> group_count, detail::Properties<Values...> given,
                               const Kernel &kernel) {
    range<D> group_size;
    for (int d = 0; d < D; ++d)
      group_size[d] = detail::implied_group_size<Kernel, decltype(given)>(d);
    parallel_for_work_group<Name>(group_count, group_size, given, kernel);
  }

  // SYCL 1.2.1 names a kernel's object beside its function.
  template <typename Name = detail::Unnamed, typename Kernel>
  void single_task(const sycl::kernel &, const Kernel &kernel) {
    single_task<Name>(kernel);
  }
  template <typename Name = detail::Unnamed, typename... Rest>
  void parallel_for(const sycl::kernel &, const Rest &...rest) {
    parallel_for<Name>(rest...);
  }
  template <typename Name = detail::Unnamed, typename... Rest>
  void parallel_for_work_group(const sycl::kernel &, const Rest &...rest) {
    parallel_for_work_group<Name>(rest...);
  }

  template <typename T> void set_arg(int index, T &&argument) {
    if constexpr (std::is_convertible_v<std::remove_reference_t<T> *,
                                        const detail::DynamicParameter *>)
      set_parameter(index, argument);
    else
      detail::describe_argument(argument, [&](const auto &given) { set_argument(index, given); });
  }
  template <typename... Ts> void set_args(Ts &&...arguments) {
    [[maybe_unused]] int index = 0;
    (set_arg(index++, arguments), ...);
  }

  void ext_oneapi_graph(const detail::ExecutableGraph &graph);

  template <typename Task> void host_task(Task &&task) {
    using Stored = detail::HostTaskOf<std::decay_t<Task>>;
    begin_host_task(Stored::takes_handle);
    set_host_task(std::unique_ptr<detail::HostTask>(new Stored(std::forward<Task>(task))));
  }

  /// `task` puts work on the native queue, and does not wait for it.
  template <typename Task> void ext_codeplay_enqueue_native_command(Task &&task) {
    using Stored = detail::HostTaskOf<std::decay_t<Task>>;
    begin_host_task(true);
    set_native_command(std::unique_ptr<detail::HostTask>(new Stored(std::forward<Task>(task))));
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

  // Rows of memory. For bytes and for elements alike, a pitch is the distance from row to row.

  void ext_oneapi_memcpy2d(void *destination, std::size_t destination_pitch, const void *source,
                           std::size_t source_pitch, std::size_t width, std::size_t height);
  template <typename T>
  void ext_oneapi_copy2d(const T *source, std::size_t source_pitch, T *destination,
                         std::size_t destination_pitch, std::size_t width, std::size_t height) {
    ext_oneapi_memcpy2d(destination, detail::bytes_of(destination_pitch, sizeof(T)), source,
                        detail::bytes_of(source_pitch, sizeof(T)),
                        detail::bytes_of(width, sizeof(T)), height);
  }
  void ext_oneapi_memset2d(void *destination, std::size_t pitch, int value, std::size_t width,
                           std::size_t height) {
    ext_oneapi_fill2d(destination, pitch, static_cast<unsigned char>(value), width, height);
  }
  template <typename T>
  void ext_oneapi_fill2d(void *destination, std::size_t pitch, const T &pattern, std::size_t width,
                         std::size_t height) {
    fill_rows(destination, detail::window_of<T, 2>({height, pitch}, {height, width}),
              std::addressof(pattern));
  }

  // Bindless images

#define SCYTHE_IMAGE_COPY(parameters, arguments) void ext_oneapi_copy parameters;
#include <sycl/detail/image_copies.def>

  // Only a timeline semaphore takes a value.
  void ext_oneapi_wait_external_semaphore(detail::ExternalSemaphore semaphore);
  void ext_oneapi_wait_external_semaphore(detail::ExternalSemaphore semaphore, std::uint64_t value);
  void ext_oneapi_signal_external_semaphore(detail::ExternalSemaphore semaphore);
  void ext_oneapi_signal_external_semaphore(detail::ExternalSemaphore semaphore,
                                            std::uint64_t value);

  // Specialization constants

  void use_kernel_bundle(const kernel_bundle<bundle_state::executable> &bundle);
  template <auto &Name>
  SCYTHE_INLINE void set_specialization_constant(typename detail::Constant<Name>::Value value) {
    set_constant(detail::Constant<Name>::key(), std::addressof(value), sizeof value);
  }
  template <auto &Name>
  SCYTHE_INLINE typename detail::Constant<Name>::Value get_specialization_constant() {
    return detail::Constant<Name>::in(constants());
  }

  // Accessors

#define SCYTHE_ACCESSOR_PARAMETERS(N) typename T##N, int D##N, access_mode Mode##N, target Target##N
#define SCYTHE_ACCESSOR(N) const detail::BufferAccessor<T##N, D##N, Mode##N, Target##N> &
  template <SCYTHE_ACCESSOR_PARAMETERS(1)> void require(SCYTHE_ACCESSOR(1) placeholder) {
    require_view(placeholder.view());
  }
  template <SCYTHE_ACCESSOR_PARAMETERS(1)> void update_host(SCYTHE_ACCESSOR(1) source) {
    update_host_view(source.view());
  }
  template <SCYTHE_ACCESSOR_PARAMETERS(1)>
  void fill(SCYTHE_ACCESSOR(1) destination, const std::remove_cv_t<T1> &pattern) {
    fill_view(written(destination), std::addressof(pattern));
  }
  template <SCYTHE_ACCESSOR_PARAMETERS(1), SCYTHE_ACCESSOR_PARAMETERS(2)>
  void copy(SCYTHE_ACCESSOR(1) source, SCYTHE_ACCESSOR(2) destination) {
    copy_view(source.view(), written(destination));
  }
  template <SCYTHE_ACCESSOR_PARAMETERS(1)> void copy(SCYTHE_ACCESSOR(1) source, void *destination) {
    copy_view(source.view(), destination);
  }
  template <SCYTHE_ACCESSOR_PARAMETERS(1)>
  void copy(const void *source, SCYTHE_ACCESSOR(1) destination) {
    copy_view(source, written(destination));
  }
  template <SCYTHE_ACCESSOR_PARAMETERS(1), typename U>
  void copy(SCYTHE_ACCESSOR(1) source, const std::shared_ptr<U> &destination) {
    keep_until_complete(destination);
    copy(source, destination.get());
  }
  template <SCYTHE_ACCESSOR_PARAMETERS(1), typename U>
  void copy(const std::shared_ptr<U> &source, SCYTHE_ACCESSOR(1) destination) {
    keep_until_complete(source);
    copy(source.get(), destination);
  }
#undef SCYTHE_ACCESSOR
#undef SCYTHE_ACCESSOR_PARAMETERS

  // Device globals

  template <typename T, typename P>
  void memcpy(detail::DeviceGlobal<T, P> &destination, const void *source,
              std::size_t bytes = sizeof(T), std::size_t offset = 0) {
    this->memcpy(address_in_global(&destination, sizeof(T), offset, bytes), source, bytes);
  }
  template <typename T, typename P>
  void memcpy(void *destination, const detail::DeviceGlobal<T, P> &source,
              std::size_t bytes = sizeof(T), std::size_t offset = 0) {
    this->memcpy(destination, address_in_global(&source, sizeof(T), offset, bytes), bytes);
  }
  template <typename T, typename P>
  void copy(const std::remove_all_extents_t<T> *source, detail::DeviceGlobal<T, P> &destination,
            std::size_t count = detail::element_count_v<T>, std::size_t start = 0) {
    this->memcpy(destination, source, detail::bytes_of(count, sizeof(*source)),
                 detail::bytes_of(start, sizeof(*source)));
  }
  template <typename T, typename P>
  void copy(const detail::DeviceGlobal<T, P> &source, std::remove_all_extents_t<T> *destination,
            std::size_t count = detail::element_count_v<T>, std::size_t start = 0) {
    this->memcpy(destination, source, detail::bytes_of(count, sizeof(*destination)),
                 detail::bytes_of(start, sizeof(*destination)));
  }

  /// Later commands of the queue wait for all earlier ones, or for just the given events.
  void ext_oneapi_barrier();
  void ext_oneapi_barrier(detail::Dependencies events);

private:
  friend scythe::runtime::Handles;
  handler(detail::Wrap, scythe::runtime::CommandGroup *impl) : impl_(impl) {}

  template <typename Name, Kind K, int D, typename Form, typename Kernel>
  void launch(const detail::LaunchShape &shape, const Form &form, const Kernel &kernel) {
    using Named = detail::KernelName<Name, Kernel>;
    if constexpr (std::is_same_v<Kernel, sycl::kernel>) {
      static_assert(std::is_empty_v<Form>, "a kernel object cannot be launched with an offset");
      launch_object(kernel, K, D, shape);
    } else if constexpr (detail::embeds_properties_v<Kernel>) {
      launch<Named, K, D>(shape, form,
                          detail::with_properties(*this, kernel, detail::Properties<>()));
    } else {
      using Body = detail::Body<Form, Kernel>;
      using Compiled = scythe::abi::KernelOf<Named, Body, K, D>;
      static_cast<void>(&detail::Listed<Named, Compiled, Body::takes_handler>::listing);

      // A device gets the closure's bytes, so its destructor has nothing to undo.
      [[maybe_unused]] Body *body = ::new (begin_kernel(Compiled::get(), shape)) Body(form, kernel);
      end_capture();
      if constexpr (Body::takes_handler)
        send_constants_to(&body->constants);
    }
  }

  /// A launch that has properties, reductions or both before its kernel.
  template <typename Name, typename Space, typename First, typename... Rest>
  void launch_with_more(const Space &space, const First &first, const Rest &...rest) {
    using detail::launch_reduction;
    if constexpr (!ext::oneapi::experimental::is_property_list_v<First>)
      launch_reduction<Name>(*this, space, detail::Properties<>(), first, rest...);
    else if constexpr (sizeof...(Rest) > 1)
      launch_reduction<Name>(*this, space, first, rest...);
    else
      (parallel_for<detail::KernelName<Name, Rest>>(space,
                                                    detail::with_properties(*this, rest, first)),
       ...);
  }

  /// Returns room for the closure. Accessors that are copied until `end_capture` become bound.
  void *begin_kernel(const scythe::abi::Kernel &kernel, const detail::LaunchShape &shape);
  void end_capture();
  void launch_object(const kernel &object, Kind kind, int dimensions,
                     const detail::LaunchShape &shape);
  void set_argument(int index, const detail::KernelArgument &argument);
  void set_parameter(int index, const detail::DynamicParameter &parameter);
  /// Starts a capture, which `set_host_task` ends.
  void begin_host_task(bool uses_device_memory);
  void set_host_task(std::unique_ptr<detail::HostTask> task);
  void set_native_command(std::unique_ptr<detail::HostTask> task);
  void fill_bytes(void *destination, const void *pattern, std::size_t pattern_bytes,
                  std::size_t count);

  template <typename T, int D, access_mode Mode, target Target>
  static detail::AccessorView written(const detail::BufferAccessor<T, D, Mode, Target> &subject) {
    static_assert(Mode != access_mode::read, "the destination is a read-only accessor");
    return subject.view();
  }
  void *require_view(const detail::AccessorView &view);
  void update_host_view(const detail::AccessorView &view);
  void fill_view(const detail::AccessorView &destination, const void *pattern);
  void copy_view(const detail::AccessorView &source, const detail::AccessorView &destination);
  void copy_view(const detail::AccessorView &source, void *destination);
  void copy_view(const void *source, const detail::AccessorView &destination);
  void keep_until_complete(std::shared_ptr<const void> memory);

  void fill_rows(void *destination, const detail::Window &rows, const void *pattern);

  void set_constant(std::uint64_t key, const void *value, std::size_t bytes);
  detail::ConstantTable constants() const;
  /// `slot` is in the closure, and gets the device's table when the group is submitted.
  void send_constants_to(detail::ConstantTable *slot);

  /// Checks that the bytes lie within the variable, and returns their address on the device.
  void *address_in_global(const void *variable, std::size_t size, std::size_t offset,
                          std::size_t bytes);

  scythe::runtime::CommandGroup *impl_;
};

SCYTHE_END_SYCL
