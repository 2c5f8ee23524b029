// Submits commands to one device.
#pragma once

#include <sycl/handler.hpp>
#include <sycl/properties.hpp>

#include <optional>

SCYTHE_BEGIN_SYCL

class SCYTHE_API queue : public detail::Handle<queue, std::shared_ptr<scythe::runtime::Queue>> {
  using Dependencies = detail::Dependencies;

public:
  explicit queue(const context &owner, const device &target, const async_handler &on_error,
                 const property_list &properties = {});
  explicit queue(const context &owner, const device &target, const property_list &properties = {});
  explicit queue(const device &target, const async_handler &on_error,
                 const property_list &properties = {});
  explicit queue(const device &target, const property_list &properties = {});
  explicit queue(const async_handler &on_error, const property_list &properties = {});
  explicit queue(const property_list &properties);
  queue();

  template <typename Selector, SCYTHE_IF(detail::is_selector_v<Selector>)>
  explicit queue(const Selector &selector, const async_handler &on_error,
                 const property_list &properties = {})
      : queue(device(selector), on_error, properties) {}
  template <typename Selector, SCYTHE_IF(detail::is_selector_v<Selector>)>
  explicit queue(const Selector &selector, const property_list &properties = {})
      : queue(device(selector), properties) {}
  template <typename Selector, SCYTHE_IF(detail::is_selector_v<Selector>)>
  explicit queue(const context &owner, const Selector &selector, const async_handler &on_error,
                 const property_list &properties = {})
      : queue(owner, device(detail::Wrap(), detail::choose_device(selector, &owner)), on_error,
              properties) {}
  template <typename Selector, SCYTHE_IF(detail::is_selector_v<Selector>)>
  explicit queue(const context &owner, const Selector &selector,
                 const property_list &properties = {})
      : queue(owner, selector, async_handler(), properties) {}

  backend get_backend() const noexcept;
  context get_context() const;
  device get_device() const;
  bool is_in_order() const { return has_property<property::queue::in_order>(); }
  bool is_host() const { return false; }

  template <typename Param> typename Param::return_type get_info() const {
    return Param::of(*this);
  }
  SCYTHE_BACKEND_INFO

  SCYTHE_PROPERTY_INTERFACE(properties())

  template <typename Function> event submit(Function describe) {
    return submit_group(detail::Callback<void, handler &>(&describe));
  }
  /// The specification lets an implementation ignore the secondary queue.
  template <typename Function> event submit(Function describe, const queue &) {
    return submit(std::move(describe));
  }

  void wait();
  void wait_and_throw();
  void throw_asynchronous();

  template <typename Name = detail::Unnamed, typename Kernel>
  event single_task(const Kernel &kernel) {
    return single_task<Name>(Dependencies(), kernel);
  }
  template <typename Name = detail::Unnamed, typename Kernel>
  event single_task(Dependencies after, const Kernel &kernel) {
    return submit([&](handler &commands) {
      commands.depends_on(after);
      commands.single_task<Name>(kernel);
    });
  }
  template <typename Name = detail::Unnamed, typename Kernel, typename... Values>
  event single_task(detail::Properties<Values...> given, const Kernel &kernel) {
    return single_task<Name>(Dependencies(), given, kernel);
  }
  template <typename Name = detail::Unnamed, typename Kernel, typename... Values>
  event single_task(Dependencies after, detail::Properties<Values...> given, const Kernel &kernel) {
    return submit([&](handler &commands) {
      commands.depends_on(after);
      commands.single_task<Name>(given, kernel);
    });
  }

#define SCYTHE_PARALLEL_FOR(Space)                                                                 \
  template <typename Name = detail::Unnamed, typename... Rest,                                     \
            SCYTHE_IF(detail::are_kernel_arguments_v<Rest...>)>                                    \
  event parallel_for(Space space, Rest &&...rest) {                                                \
    return submit([&](handler &commands) { commands.parallel_for<Name>(space, rest...); });        \
  }                                                                                                \
  template <typename Name = detail::Unnamed, typename... Rest>                                     \
  event parallel_for(Space space, Dependencies after, Rest &&...rest) {                            \
    return submit([&](handler &commands) {                                                         \
      commands.depends_on(after);                                                                  \
      commands.parallel_for<Name>(space, rest...);                                                 \
    });                                                                                            \
  }
  SCYTHE_PARALLEL_FOR(range<1>)
  SCYTHE_PARALLEL_FOR(range<2>)
  SCYTHE_PARALLEL_FOR(range<3>)
#undef SCYTHE_PARALLEL_FOR

  template <typename Name = detail::Unnamed, int D, typename... Rest,
            SCYTHE_IF(detail::are_kernel_arguments_v<Rest...>)>
  event parallel_for(nd_range<D> space, Rest &&...rest) {
    return submit([&](handler &commands) { commands.parallel_for<Name>(space, rest...); });
  }
  template <typename Name = detail::Unnamed, int D, typename... Rest>
  event parallel_for(nd_range<D> space, Dependencies after, Rest &&...rest) {
    return submit([&](handler &commands) {
      commands.depends_on(after);
      commands.parallel_for<Name>(space, rest...);
    });
  }
  template <typename Name = detail::Unnamed, int D, typename Kernel>
  event parallel_for(range<D> extent, id<D> offset, const Kernel &kernel) {
    return submit([&](handler &commands) { commands.parallel_for<Name>(extent, offset, kernel); });
  }
  template <typename Name = detail::Unnamed, int D, typename Kernel>
  event parallel_for(range<D> extent, id<D> offset, Dependencies after, const Kernel &kernel) {
    return submit([&](handler &commands) {
      commands.depends_on(after);
      commands.parallel_for<Name>(extent, offset, kernel);
    });
  }

  event memcpy(void *destination, const void *source, std::size_t bytes, Dependencies after = {});
  event memset(void *destination, int value, std::size_t bytes, Dependencies after = {});
  event prefetch(const void *address, std::size_t bytes, Dependencies after = {});
  event mem_advise(const void *address, std::size_t bytes, int advice, Dependencies after = {});

  template <typename T>
  event copy(const T *source, T *destination, std::size_t count, Dependencies after = {}) {
    return this->memcpy(destination, source, detail::bytes_of(count, sizeof(T)), after);
  }
  template <typename T>
  event fill(void *destination, const T &pattern, std::size_t count, Dependencies after = {}) {
    return submit([&](handler &commands) {
      commands.depends_on(after);
      commands.fill(destination, pattern, count);
    });
  }

  event ext_oneapi_memcpy2d(void *destination, std::size_t destination_pitch, const void *source,
                            std::size_t source_pitch, std::size_t width, std::size_t height,
                            Dependencies after = {});
  event ext_oneapi_memset2d(void *destination, std::size_t pitch, int value, std::size_t width,
                            std::size_t height, Dependencies after = {});
  template <typename T>
  event ext_oneapi_copy2d(const T *source, std::size_t source_pitch, T *destination,
                          std::size_t destination_pitch, std::size_t width, std::size_t height,
                          Dependencies after = {}) {
    return submit([&](handler &commands) {
      commands.depends_on(after);
      commands.ext_oneapi_copy2d(source, source_pitch, destination, destination_pitch, width,
                                 height);
    });
  }
  template <typename T>
  event ext_oneapi_fill2d(void *destination, std::size_t pitch, const T &pattern, std::size_t width,
                          std::size_t height, Dependencies after = {}) {
    return submit([&](handler &commands) {
      commands.depends_on(after);
      commands.ext_oneapi_fill2d(destination, pitch, pattern, width, height);
    });
  }

#define SCYTHE_IMAGE_COPY(parameters, arguments)                                                   \
  event ext_oneapi_copy(SCYTHE_SPREAD parameters, Dependencies after = {});
#include <sycl/detail/image_copies.def>

  event ext_oneapi_wait_external_semaphore(detail::ExternalSemaphore semaphore,
                                           Dependencies after = {});
  event ext_oneapi_wait_external_semaphore(detail::ExternalSemaphore semaphore, std::uint64_t value,
                                           Dependencies after = {});
  event ext_oneapi_signal_external_semaphore(detail::ExternalSemaphore semaphore,
                                             Dependencies after = {});
  event ext_oneapi_signal_external_semaphore(detail::ExternalSemaphore semaphore,
                                             std::uint64_t value, Dependencies after = {});

  // The handler requires placeholders for these itself.
  template <typename Source, typename Destination,
            SCYTHE_IF(detail::is_accessor_v<Source> || detail::is_accessor_v<Destination>)>
  event copy(Source source, Destination destination) {
    return submit([&](handler &commands) { commands.copy(source, destination); });
  }
  template <typename Accessor, typename T>
  event fill(const Accessor &destination, const T &pattern) {
    return submit([&](handler &commands) { commands.fill(destination, pattern); });
  }
  template <typename Accessor> event update_host(const Accessor &source) {
    return submit([&](handler &commands) { commands.update_host(source); });
  }

#define SCYTHE_GLOBAL_COPY(name, First, Second, whole)                                             \
  template <typename T, typename P>                                                                \
  event name(First first, Second second, std::size_t count = whole, std::size_t start = 0,         \
             Dependencies after = {}) {                                                            \
    return submit([&](handler &commands) {                                                         \
      commands.depends_on(after);                                                                  \
      commands.name(first, second, count, start);                                                  \
    });                                                                                            \
  }
#define SCYTHE_GLOBAL detail::DeviceGlobal<T, P> &
  SCYTHE_GLOBAL_COPY(memcpy, SCYTHE_GLOBAL, const void *, sizeof(T))
  SCYTHE_GLOBAL_COPY(memcpy, void *, const SCYTHE_GLOBAL, sizeof(T))
  SCYTHE_GLOBAL_COPY(copy, const std::remove_all_extents_t<T> *, SCYTHE_GLOBAL,
                     detail::element_count_v<T>)
  SCYTHE_GLOBAL_COPY(copy, const SCYTHE_GLOBAL, std::remove_all_extents_t<T> *,
                     detail::element_count_v<T>)
#undef SCYTHE_GLOBAL
#undef SCYTHE_GLOBAL_COPY

  event ext_oneapi_submit_barrier();
  event ext_oneapi_submit_barrier(Dependencies events);

  // For an in-order queue.
  std::optional<event> ext_oneapi_get_last_event() const;
  void ext_oneapi_set_external_event(const event &external);

  event ext_oneapi_graph(const detail::ExecutableGraph &graph, Dependencies after = {});
  ext::oneapi::experimental::queue_state ext_oneapi_get_state() const;
  ext::oneapi::experimental::command_graph<> ext_oneapi_get_graph() const;

  void khr_flush() const;
  void ext_oneapi_prod() { khr_flush(); }

  /// Whether every command has completed.
  bool khr_empty() const;
  bool ext_oneapi_empty() const { return khr_empty(); }

private:
  friend scythe::runtime::Handles;
  queue(detail::Wrap, std::shared_ptr<scythe::runtime::Queue> impl) : Handle(std::move(impl)) {}

  event submit_group(detail::Callback<void, handler &> describe);
  const property_list &properties() const noexcept;
};

namespace detail {
template <> inline constexpr PropertyOwner property_owner_v<queue> = PropertyOwner::queue;
} // namespace detail

SCYTHE_END_SYCL

template <> struct std::hash<sycl::queue> : sycl::queue::Hash {};
