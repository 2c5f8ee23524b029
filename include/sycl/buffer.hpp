// An array whose copies on the host and on devices the runtime keeps coherent.
#pragma once

#include <sycl/accessor.hpp>
#include <sycl/detail/buffer_handle.hpp>

#include <algorithm>
#include <iterator>
#include <vector>

SCYTHE_BEGIN_SYCL

template <typename T> using buffer_allocator = std::allocator<T>;

namespace detail {

template <typename Iterator>
using IteratorCategory = typename std::iterator_traits<Iterator>::iterator_category;

template <typename Container>
using ContainerElement =
    std::remove_pointer_t<decltype(static_cast<void>(std::size(std::declval<Container &>())),
                                   std::data(std::declval<Container &>()))>;

template <typename T> inline constexpr bool is_weak_ptr_v = false;
template <typename T> inline constexpr bool is_weak_ptr_v<std::weak_ptr<T>> = true;
template <typename T> inline constexpr bool is_shared_ptr_v = false;
template <typename T> inline constexpr bool is_shared_ptr_v<std::shared_ptr<T>> = true;

} // namespace detail

template <typename T, int Dimensions = 1,
          typename AllocatorT = buffer_allocator<std::remove_const_t<T>>>
class buffer : public detail::BufferHandle {
  using Element = std::remove_const_t<T>;
  using Range = range<Dimensions>;

  template <typename U>
  using Rebound = typename std::allocator_traits<AllocatorT>::template rebind_alloc<U>;
  template <typename U, int D> using Reinterpreted = buffer<U, D, Rebound<std::remove_const_t<U>>>;

  template <typename Container>
  static constexpr bool can_wrap =
      Dimensions == 1 && std::is_convertible_v<detail::ContainerElement<Container> *, const T *>;

  /// Any of the ways to give a buffer its initial contents.
  struct HostData {
    HostData(std::nullptr_t) {}
    HostData(const T *data) : source(source_of(data, false)) {}
    HostData(Element *data) : source(source_of(data, true)) {}
    template <typename U, SCYTHE_IF(std::is_convertible_v<std::remove_extent_t<U> *, const T *>)>
    HostData(const std::shared_ptr<U> &data) : HostData(data.get()) {
      source.owner = data;
    }
    template <typename U, typename Deleter>
    HostData(std::unique_ptr<U, Deleter> &&data) : HostData(std::shared_ptr<U>(std::move(data))) {}

    static detail::BufferSource source_of(const T *data, bool is_writable) {
      detail::BufferSource result;
      result.data = data;
      result.is_writable = is_writable && !std::is_const_v<T>;
      return result;
    }

    detail::BufferSource source;
  };

public:
  using value_type = T;
  using reference = T &;
  using const_reference = const T &;
  using allocator_type = AllocatorT;

  buffer(HostData data, const Range &extent, const AllocatorT &allocator,
         const property_list &properties = {})
      : BufferHandle(detail::window_of<T>(extent, extent),
                     complete(std::move(data.source), extent.size(), allocator), properties),
        range_(extent), allocator_(allocator) {}
  buffer(HostData data, const Range &extent, const property_list &properties = {})
      : buffer(std::move(data), extent, AllocatorT(), properties) {}

  buffer(const Range &extent, const AllocatorT &allocator, const property_list &properties = {})
      : buffer(HostData(nullptr), extent, allocator, properties) {}
  buffer(const Range &extent, const property_list &properties = {})
      : buffer(HostData(nullptr), extent, AllocatorT(), properties) {}

  template <typename Container, typename = detail::ContainerElement<Container>,
            SCYTHE_IF(can_wrap<Container>)>
  buffer(Container &container, const AllocatorT &allocator, const property_list &properties = {})
      : buffer(HostData(std::data(container)), Range(std::size(container)), allocator, properties) {
  }
  template <typename Container, typename = detail::ContainerElement<Container>,
            SCYTHE_IF(can_wrap<Container>)>
  buffer(Container &container, const property_list &properties = {})
      : buffer(container, AllocatorT(), properties) {}

  // NOLINTBEGIN(performance-unnecessary-value-param): by value, so that arrays decay
  template <typename Iterator, typename Category = detail::IteratorCategory<Iterator>>
  buffer(Iterator first, Iterator last, const AllocatorT &allocator,
         const property_list &properties = {})
      : buffer(copy_of(first, last, allocator, properties, Category())) {}
  template <typename Iterator, typename = detail::IteratorCategory<Iterator>>
  buffer(Iterator first, Iterator last, const property_list &properties = {})
      : buffer(first, last, AllocatorT(), properties) {}
  // NOLINTEND(performance-unnecessary-value-param)

  buffer(buffer &parent, const id<Dimensions> &origin, const Range &extent)
      : BufferHandle(parent, detail::window_of<T>(parent.range_, extent, origin)), range_(extent),
        allocator_(parent.allocator_) {}

  Range get_range() const { return range_; }
  std::size_t size() const noexcept { return range_.size(); }
  std::size_t byte_size() const noexcept { return size() * sizeof(T); }
  std::size_t get_count() const { return size(); }
  std::size_t get_size() const { return byte_size(); }
  AllocatorT get_allocator() const { return allocator_; }

  template <access_mode Mode = access_mode::read_write, target Target = target::device>
  accessor<T, Dimensions, Mode, Target> get_access(handler &commands) {
    return {*this, commands};
  }
  template <access_mode Mode = access_mode::read_write, target Target = target::device>
  accessor<T, Dimensions, Mode, Target> get_access(handler &commands, Range window,
                                                   id<Dimensions> offset = {}) {
    return {*this, commands, window, offset};
  }
  template <access_mode Mode> accessor<T, Dimensions, Mode, target::host_buffer> get_access() {
    return {*this};
  }
  template <access_mode Mode>
  accessor<T, Dimensions, Mode, target::host_buffer> get_access(Range window,
                                                                id<Dimensions> offset = {}) {
    return {*this, window, offset};
  }
  template <typename... Args> auto get_access(Args &&...args) {
    return accessor(*this, std::forward<Args>(args)...);
  }
  template <typename... Args> auto get_host_access(Args &&...args) {
    return host_accessor(*this, std::forward<Args>(args)...);
  }

  template <typename Destination = std::nullptr_t>
  void set_final_data([[maybe_unused]] Destination destination = nullptr) {
    if constexpr (std::is_null_pointer_v<Destination>) {
      send_final_data_to(nullptr);
    } else if constexpr (detail::is_shared_ptr_v<Destination>) {
      set_final_data(typename Destination::weak_type(destination));
    } else {
      send_final_data_to(
          [destination = std::move(destination), count = size()](const void *contents) {
            const T *first = static_cast<const T *>(contents);
            if constexpr (detail::is_weak_ptr_v<Destination>) {
              if (const auto alive = destination.lock())
                std::copy_n(first, count, alive.get());
            } else if constexpr (std::is_pointer_v<Destination>) {
              if (destination != nullptr)
                std::copy_n(first, count, destination);
            } else {
              std::copy_n(first, count, destination);
            }
          });
    }
  }

  template <typename U, int D> Reinterpreted<U, D> reinterpret(range<D> extent) const {
    check_reinterpretation(detail::window_of<U>(extent, extent));
    return {detail::Wrap(), *this, extent, Rebound<std::remove_const_t<U>>(allocator_)};
  }
  template <typename U, int D = Dimensions,
            SCYTHE_IF(D == 1 || (D == Dimensions && sizeof(U) == sizeof(T)))>
  Reinterpreted<U, D> reinterpret() const {
    if constexpr (D == 1)
      return reinterpret<U, 1>(range<1>(byte_size() / sizeof(U)));
    else
      return reinterpret<U, D>(range_);
  }

private:
  template <typename, int, typename> friend class buffer;

  buffer(detail::Wrap, const BufferHandle &same, const Range &extent, const AllocatorT &allocator)
      : BufferHandle(same), range_(extent), allocator_(allocator) {}

  static detail::BufferSource complete(detail::BufferSource source,
                                       [[maybe_unused]] std::size_t count,
                                       [[maybe_unused]] const AllocatorT &allocator) {
    source.is_constant = std::is_const_v<T>;
    source.alignment = alignof(T);
    if constexpr (!std::is_same_v<AllocatorT, buffer_allocator<Element>>) {
      source.allocate = [count, heap = Rebound<Element>(allocator)]() mutable {
        return std::shared_ptr<void>(heap.allocate(count), [count, heap](Element *memory) mutable {
          heap.deallocate(memory, count);
        });
      };
    }
    return source;
  }

  template <typename Iterator>
  static buffer copy_of(const Iterator &first, const Iterator &last, const AllocatorT &allocator,
                        const property_list &properties, std::forward_iterator_tag) {
    buffer result(Range(std::distance(first, last)), allocator, properties);
    std::uninitialized_copy(first, last, static_cast<Element *>(result.initial_contents()));
    return result;
  }
  /// Such an iterator cannot be counted without using it up.
  template <typename Iterator>
  static buffer copy_of(const Iterator &first, const Iterator &last, const AllocatorT &allocator,
                        const property_list &properties, std::input_iterator_tag) {
    const std::vector<Element> staged(first, last);
    return buffer(staged.begin(), staged.end(), allocator, properties);
  }

  Range range_;
  AllocatorT allocator_;
};

namespace detail {

template <typename T, int Dimensions, typename AllocatorT>
inline constexpr PropertyOwner property_owner_v<buffer<T, Dimensions, AllocatorT>> =
    PropertyOwner::buffer;

/// Keeps a property from being deduced as an allocator.
template <typename AllocatorT> using IfAllocator = typename AllocatorT::value_type;

} // namespace detail

template <typename Iterator, typename AllocatorT, typename = detail::IfAllocator<AllocatorT>>
buffer(Iterator, Iterator, AllocatorT, const property_list & = {})
    -> buffer<typename std::iterator_traits<Iterator>::value_type, 1, AllocatorT>;
template <typename Iterator>
buffer(Iterator, Iterator, const property_list & = {})
    -> buffer<typename std::iterator_traits<Iterator>::value_type, 1>;
template <typename T, int Dimensions, typename AllocatorT,
          typename = detail::IfAllocator<AllocatorT>>
buffer(const T *, const range<Dimensions> &, AllocatorT, const property_list & = {})
    -> buffer<T, Dimensions, AllocatorT>;
// A range in braces has one dimension.
template <typename T, int Dimensions = 1>
buffer(const T *, const range<Dimensions> &, const property_list & = {}) -> buffer<T, Dimensions>;
template <typename T, int Dimensions = 1>
buffer(const std::shared_ptr<T> &, const range<Dimensions> &, const property_list & = {})
    -> buffer<std::remove_extent_t<T>, Dimensions>;
template <typename Container, typename AllocatorT, typename = detail::ContainerElement<Container>,
          typename = detail::IfAllocator<AllocatorT>>
buffer(Container &, AllocatorT, const property_list & = {})
    -> buffer<typename Container::value_type, 1, AllocatorT>;
template <typename Container, typename = detail::ContainerElement<Container>>
buffer(Container &, const property_list & = {}) -> buffer<typename Container::value_type, 1>;

SCYTHE_END_SYCL

template <typename T, int Dimensions, typename AllocatorT>
struct std::hash<sycl::buffer<T, Dimensions, AllocatorT>> : sycl::detail::BufferHandle::Hash {};
