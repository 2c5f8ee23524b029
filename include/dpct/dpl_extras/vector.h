// `thrust::device_vector`.
#pragma once

#include <dpct/dpl_extras/memory.h>

#include <vector>

namespace dpct {
namespace detail {

template <typename T> struct BufferAllocator {
  using value_type = T;
  using propagate_on_container_move_assignment = std::true_type;

  explicit BufferAllocator(const sycl::queue &) {}
  T *allocate(std::size_t count) {
    void *memory = core::allocate_buffer(core::saturating_product(count, sizeof(T)));
    return memory != nullptr ? static_cast<T *>(memory) : throw std::bad_alloc();
  }
  void deallocate(T *memory, std::size_t) { core::release_buffer(memory); }
};

template <typename Allocator, typename T, typename = void>
inline constexpr bool constructs_v = false;
template <typename Allocator, typename T>
inline constexpr bool constructs_v<Allocator, T,
                                   std::void_t<decltype(std::declval<Allocator &>().construct(
                                       std::declval<T *>(), std::declval<const T &>()))>> = true;

} // namespace detail

inline namespace SCYTHE_DPCT_MODE {

#ifdef DPCT_USM_LEVEL_NONE
template <typename T> using default_vector_allocator = detail::BufferAllocator<T>;
#else
template <typename T>
using default_vector_allocator = sycl::usm_allocator<T, sycl::usm::alloc::shared>;
#endif

/// As in Thrust, each operation comes after the work of the default queue, and waits for its own.
template <typename T, typename Allocator = default_vector_allocator<T>> class device_vector {
  using Traits = std::allocator_traits<Allocator>;
  /// Whether the device can make and move the elements, as bytes.
  static constexpr bool is_plain =
      std::is_trivially_copyable_v<T> && !detail::constructs_v<Allocator, T>;

public:
  using value_type = T;
  using allocator_type = Allocator;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  using pointer = device_pointer<T>;
  using const_pointer = device_pointer<const T>;
  using iterator = pointer;
  using const_iterator = iterator;
  using reference = device_reference<T>;
  using const_reference = const reference;

#define SCYTHE_ALLOCATOR const Allocator &allocator = Allocator(get_default_queue())
#define SCYTHE_ITERATOR template <typename Iterator, SCYTHE_IF(detail::is_iterator_v<Iterator>)>
  device_vector(SCYTHE_ALLOCATOR) : allocator_(allocator) {}
  explicit device_vector(size_type count, SCYTHE_ALLOCATOR)
      : device_vector(count, T(), allocator) {}
  device_vector(size_type count, const T &value, SCYTHE_ALLOCATOR) : device_vector(allocator) {
    resize(count, value);
  }
  SCYTHE_ITERATOR device_vector(Iterator first, Iterator last, SCYTHE_ALLOCATOR)
      : device_vector(allocator) {
    insert(end(), first, last);
  }
  device_vector(std::initializer_list<T> values, SCYTHE_ALLOCATOR)
      : device_vector(values.begin(), values.end(), allocator) {}
  template <typename U, typename A>
  device_vector(const std::vector<U, A> &host, SCYTHE_ALLOCATOR) : device_vector(allocator) {
    *this = host;
  }
  template <typename U, typename A>
  device_vector(const device_vector<U, A> &other, SCYTHE_ALLOCATOR)
      : device_vector(other.begin(), other.end(), allocator) {}
  device_vector(const device_vector &other)
      : device_vector(other, Traits::select_on_container_copy_construction(other.allocator_)) {}
  device_vector(device_vector &&other) noexcept : device_vector(other.allocator_) { swap(other); }
#undef SCYTHE_ALLOCATOR

  ~device_vector() {
    destroy(storage_, size_);
    if (storage_ != nullptr)
      Traits::deallocate(allocator_, storage_, capacity_);
  }

  device_vector &operator=(const device_vector &other) {
    if (this != &other)
      assign(other.begin(), other.end());
    return *this;
  }
  device_vector &operator=(device_vector &&other) noexcept {
    device_vector(std::move(other)).swap(*this);
    return *this;
  }
  template <typename U, typename A> device_vector &operator=(const std::vector<U, A> &host) {
    if constexpr (std::is_same_v<U, bool>)
      assign(host.begin(), host.end());
    else
      assign(host.data(), host.data() + host.size());
    return *this;
  }

  template <typename A> operator std::vector<T, A>() const {
    const T *first = on_host(storage_);
    return std::vector<T, A>(first, first + size_);
  }

  Allocator get_allocator() const { return allocator_; }
  size_type size() const { return size_; }
  size_type capacity() const { return capacity_; }
  size_type max_size() const { return SIZE_MAX / sizeof(T); }
  bool empty() const { return size_ == 0; }

  pointer data() { return storage_; }
  const_pointer data() const { return storage_; }
  T *real_begin() const { return storage_; }
  iterator begin() const { return storage_; }
  iterator end() const { return begin() + size_; }
  iterator cbegin() const { return begin(); }
  iterator cend() const { return end(); }
  auto rbegin() const { return std::make_reverse_iterator(end()); }
  auto rend() const { return std::make_reverse_iterator(begin()); }

  reference operator[](size_type index) const { return on_host(storage_)[index]; }
  reference front() const { return (*this)[0]; }
  reference back() const { return (*this)[size_ - 1]; }

  void reserve(size_type count) {
    if (count > capacity_)
      rebuild(count, size_, 0, 0, [](T *) {});
  }
  void shrink_to_fit() {
    if (size_ < capacity_)
      rebuild(size_, size_, 0, 0, [](T *) {});
  }
  void resize(size_type count, const T &value = T()) {
    if (count > size_)
      insert(end(), count - size_, value);
    else
      erase(begin() + count, end());
  }
  void clear() { erase(begin(), end()); }

  void assign(size_type count, T value) {
    clear();
    resize(count, value);
  }
  SCYTHE_ITERATOR void assign(Iterator first, Iterator last) {
    clear();
    insert(end(), first, last);
  }

  iterator insert(iterator position, size_type count, const T &value) {
    return splice(position, 0, count, [&](T *gap) { fill(gap, count, value); });
  }
  iterator insert(iterator position, const T &value) { return insert(position, 1, value); }
  SCYTHE_ITERATOR iterator insert(iterator position, Iterator first, Iterator last) {
    const size_type count = std::distance(first, last);
    return splice(position, 0, count, [&](T *gap) { copy(gap, count, first); });
  }
#undef SCYTHE_ITERATOR
  void push_back(const T &value) { insert(end(), value); }

  iterator erase(iterator first, iterator last) {
    return splice(first, last - first, 0, [](T *) {});
  }
  iterator erase(iterator position) { return erase(position, position + 1); }
  void pop_back() { erase(end() - (size_ != 0), end()); }

  void swap(device_vector &other) noexcept {
    std::swap(allocator_, other.allocator_);
    std::swap(storage_, other.storage_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

private:
  static T *on_host(const T *place) {
    if (is_device_ptr(place))
      return get_host_ptr<T>(place);
    get_default_queue().wait();
    return const_cast<T *>(place);
  }

  void fill(T *gap, size_type count, const T &value) {
    if constexpr (is_plain) {
      detail::dpct_memset(get_default_queue(), gap, value, count).wait();
    } else {
      copy(gap, count, constant_iterator<T>(value));
    }
  }

  template <typename Iterator> void copy(T *gap, size_type count, Iterator source) {
    if constexpr (is_plain && std::is_same_v<detail::ValueOf<Iterator>, T> &&
                  std::is_convertible_v<Iterator, const T *>) {
      dpct_memcpy(gap, static_cast<const T *>(source), count * sizeof(T));
    } else if (count != 0) {
      T *place = on_host(gap);
      for (size_type i = 0; i < count; ++i, ++source)
        Traits::construct(allocator_, place + i, *source);
    }
  }

  void relocate(T *gap, size_type count, const T *source) {
    copy(gap, count, is_plain ? source : on_host(source));
  }

  void destroy(T *first, size_type count) {
    if (is_plain || count == 0)
      return;
    T *place = on_host(first);
    for (size_type i = 0; i < count; ++i)
      Traits::destroy(allocator_, place + i);
  }

  /// Replaces `removed` elements by `added` ones, which `make` constructs.
  template <typename Make>
  iterator splice(iterator position, size_type removed, size_type added, const Make &make) {
    const size_type index = position - begin();
    if (added > max_size() - size_)
      throw std::length_error("a device_vector cannot hold so many elements");
    const size_type size = size_ - removed + added;
    if (size > capacity_) {
      rebuild(std::max(size, 2 * size_), index, removed, added, make);
    } else if (index + removed == size_) {
      destroy(storage_ + index, removed);
      size_ = index;
      make(storage_ + index);
      size_ = size;
    } else if (removed != 0 || added != 0) {
      rebuild(capacity_, index, removed, added, make);
    }
    return begin() + index;
  }

  /// The same into new storage, so the added elements may come from the old.
  template <typename Make>
  void rebuild(size_type capacity, size_type index, size_type removed, size_type added,
               const Make &make) {
    device_vector next(allocator_);
    next.storage_ = capacity != 0 ? Traits::allocate(next.allocator_, capacity) : nullptr;
    next.capacity_ = capacity;
    // Shared memory would otherwise reach the device a page fault at a time.
    if (is_plain &&
        sycl::get_pointer_type(next.storage_, get_default_context()) == sycl::usm::alloc::shared)
      get_default_queue().prefetch(next.storage_, capacity * sizeof(T));
    next.relocate(next.storage_, index, storage_);
    next.size_ = index;
    make(next.storage_ + index);
    next.size_ += added;
    next.relocate(next.storage_ + next.size_, size_ - index - removed, storage_ + index + removed);
    next.size_ = size_ - removed + added;
    swap(next);
  }

  Allocator allocator_;
  T *storage_ = nullptr;
  size_type size_ = 0;
  size_type capacity_ = 0;
};

} // namespace SCYTHE_DPCT_MODE
} // namespace dpct
