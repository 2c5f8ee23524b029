// Thrust's pointers and allocation.
#pragma once

#include <dpct/dpl_extras/iterators.h>

namespace dpct {
namespace detail {

template <typename T> using ByteIfVoid = std::conditional_t<std::is_void_v<T>, byte_t, T>;

template <typename Self, typename T> class UsmPointer : public RandomAccess<Self, ByteIfVoid<T> *> {
  using Element = ByteIfVoid<T>;

public:
  using value_type = std::remove_cv_t<Element>;
  using pointer = T *;
  using reference = Element &;
  using is_passed_directly = std::true_type;

  UsmPointer(T *address = nullptr) : UsmPointer::RandomAccess(static_cast<Element *>(address)) {}

  T *get() const { return this->place_; }
  operator T *() const { return get(); }
  T *operator->() const { return get(); }
  Element &operator*() const { return *this->place_; }
  Element &operator[](std::ptrdiff_t index) const { return this->place_[index]; }
};

/// What oneDPL calls a hetero iterator. On the host it waits for the buffer's commands.
template <typename Self, typename T> class BufferPointer : public RandomAccess<Self, std::size_t> {
public:
  using value_type = std::remove_cv_t<ByteIfVoid<T>>;
  using pointer = T *;
  using reference = ByteIfVoid<T> &;
  using is_hetero = std::true_type;
  static constexpr sycl::access_mode mode = sycl::access_mode::read_write;

  BufferPointer(const sycl::buffer<value_type> &buffer, std::size_t index = 0)
      : BufferPointer::RandomAccess(index), buffer_(buffer) {}
  BufferPointer(T *address = nullptr)
      : BufferPointer(dpct::get_buffer<value_type>(address),
                      address ? get_buffer_and_offset(address).second / sizeof(value_type) : 0) {}

  sycl::buffer<value_type> get_buffer() const { return buffer_; }
  std::size_t get_idx() const { return this->place_; }

  T *get() const { return on_host(); }
  operator T *() const { return get(); }
  reference operator*() const { return *on_host(); }
  reference operator[](std::ptrdiff_t index) const { return on_host()[index]; }

private:
  value_type *on_host() const { return get_buffer().get_host_access().get_pointer() + get_idx(); }

  sycl::buffer<value_type> buffer_;
};

} // namespace detail

struct sys_tag {};
struct device_sys_tag : sys_tag {};
struct host_sys_tag : sys_tag {};

template <typename T, typename Tag>
class tagged_pointer : public detail::UsmPointer<tagged_pointer<T, Tag>, T> {
public:
  using detail::UsmPointer<tagged_pointer, T>::UsmPointer;

  template <typename U, SCYTHE_IF(std::is_void_v<T> && !std::is_void_v<U>)> operator U *() const {
    return static_cast<U *>(this->get());
  }
};

namespace detail {

/// For a policy or a tag.
template <typename System>
using TagOf = std::conditional_t<has_queue_v<System> || std::is_same_v<System, device_sys_tag>,
                                 device_sys_tag, host_sys_tag>;

template <typename System> sycl::queue queue_of([[maybe_unused]] const System &system) {
  if constexpr (has_queue_v<System>)
    return system.queue();
  else
    return get_in_order_queue();
}

} // namespace detail

/// `system` is a policy or a tag. Without a `T` it counts bytes.
template <typename T = void, typename System> auto malloc(const System &system, std::size_t count) {
  using Tag = detail::TagOf<System>;
  const std::size_t bytes = detail::core::saturating_product(count, sizeof(detail::ByteIfVoid<T>));
  return tagged_pointer<T, Tag>(static_cast<T *>(
      std::is_same_v<Tag, host_sys_tag> ? std::malloc(bytes)
                                        : sycl::malloc_shared(bytes, detail::queue_of(system))));
}
template <typename System, typename Pointer> void free(const System &system, Pointer pointer) {
  if constexpr (std::is_same_v<detail::TagOf<System>, host_sys_tag>)
    std::free(pointer);
  else
    sycl::free(pointer, detail::queue_of(system));
}

template <typename T, typename System, typename Size>
auto get_temporary_allocation(const System &system, Size count) {
  const auto memory = dpct::malloc<T>(system, count);
  return std::pair(memory, memory.get() != nullptr ? count : Size(0));
}
template <typename System, typename Pointer>
void release_temporary_allocation(const System &system, Pointer pointer) {
  dpct::free(system, pointer);
}

inline namespace SCYTHE_DPCT_MODE {

#ifdef DPCT_USM_LEVEL_NONE
#define SCYTHE_POINTER_BASE BufferPointer
#else
#define SCYTHE_POINTER_BASE UsmPointer
#endif

/// `thrust::device_ptr`.
template <typename T>
class device_pointer : public detail::SCYTHE_POINTER_BASE<device_pointer<T>, T> {
  using Base = detail::SCYTHE_POINTER_BASE<device_pointer, T>;
  template <typename U>
  static constexpr bool converts_from = !std::is_same_v<U, T> && std::is_convertible_v<U *, T *>;

public:
  using Base::Base;
  device_pointer() = default;
  device_pointer(T *start, std::size_t index) : Base(start) { *this += index; }

  // The constructor from a number allocates so many bytes, which the host can use too.
#ifdef DPCT_USM_LEVEL_NONE
  template <typename Size, SCYTHE_IF(std::is_integral_v<Size>)>
  explicit device_pointer(Size bytes)
      : Base(sycl::buffer<typename Base::value_type>(bytes / sizeof(typename Base::value_type))) {}
  template <typename U, SCYTHE_IF(converts_from<U>)>
  device_pointer(const device_pointer<U> &other)
      : Base(other.get_buffer().template reinterpret<typename Base::value_type>(),
             other.get_idx() * (std::is_void_v<T> ? sizeof(U) : 1)) {}
#else
  template <typename Size, SCYTHE_IF(std::is_integral_v<Size>)>
  explicit device_pointer(Size bytes)
      : Base(static_cast<T *>(sycl::malloc_shared(bytes, get_in_order_queue()))) {}
  template <typename U, SCYTHE_IF(converts_from<U>)>
  device_pointer(const device_pointer<U> &other) : Base(other.get()) {}
#endif
};

#undef SCYTHE_POINTER_BASE

template <typename T> device_pointer(T *) -> device_pointer<T>;
template <typename T> using device_iterator = device_pointer<T>;

template <typename T> struct device_reference {
  using value_type = T;
  using pointer = device_pointer<T>;

  device_reference(T &element) : value(element) {}
  device_reference(const pointer &place) : value(*place) {}
  device_reference(const device_reference &) = default;

  // Assignment reaches the element.
  device_reference &operator=(const T &other) {
    value = other;
    return *this;
  }
  device_reference &operator=(const device_reference &other) { return *this = other.value; }
  template <typename U> device_reference &operator=(const device_reference<U> &other) {
    return *this = T(other.value);
  }

  operator T &() const { return value; }
  pointer operator&() const { return pointer(std::addressof(value)); }

  void swap(device_reference other) { std::swap(value, other.value); }
  friend void swap(device_reference a, device_reference b) { a.swap(b); }
  friend std::ostream &operator<<(std::ostream &out, const device_reference &self) {
    return out << self.value;
  }

  T &value;
};

template <typename T> void swap(device_reference<T> a, device_reference<T> b) { a.swap(b); }
using std::swap;

template <typename T> device_pointer<T> get_device_pointer(T *address) { return address; }
template <typename T> device_pointer<T> get_device_pointer(const device_pointer<T> &same) {
  return same;
}

template <typename T> T *get_raw_pointer(const device_pointer<T> &pointer) { return pointer.get(); }
template <typename Other> Other get_raw_pointer(const Other &same) { return same; }

template <typename T> T &get_raw_reference(const device_reference<T> &reference) {
  return reference.value;
}
template <typename T> T &get_raw_reference(device_reference<T> &reference) {
  return reference.value;
}
template <typename T> T &get_raw_reference(T &same) { return same; }

/// Without a `T` it counts bytes.
template <typename T = void> device_pointer<T> malloc_device(std::size_t count) {
  return device_pointer<T>(detail::core::saturating_product(count, sizeof(detail::ByteIfVoid<T>)));
}

template <typename T> void free_device([[maybe_unused]] const device_pointer<T> &memory) {
#ifndef DPCT_USM_LEVEL_NONE // A buffer goes with the last pointer to it.
  sycl::free(memory.get(), get_in_order_queue());
#endif
}

/// Makes `count` copies of `value` in the memory.
template <typename T>
device_pointer<T> device_new(const device_pointer<void> &memory, const T &value,
                             std::size_t count = 1) {
#ifdef DPCT_USM_LEVEL_NONE
  const device_pointer<T> first(memory.get_buffer().reinterpret<T>(), memory.get_idx() / sizeof(T));
#else
  const device_pointer<T> first(static_cast<T *>(memory.get()));
#endif
  oneapi::dpl::uninitialized_fill(oneapi::dpl::execution::make_device_policy(get_default_queue()),
                                  first, first + count, value);
  return first;
}
template <typename T>
device_pointer<T> device_new(const device_pointer<void> &memory, std::size_t count = 1) {
  return dpct::device_new(memory, T{}, count);
}
template <typename T> device_pointer<T> device_new(std::size_t count = 1) {
  return dpct::device_new(dpct::malloc_device<T>(count), T{}, count);
}

template <typename T> void device_delete(const device_pointer<T> &first, std::size_t count = 1) {
  if constexpr (!std::is_trivially_destructible_v<T>)
    oneapi::dpl::destroy(oneapi::dpl::execution::make_device_policy(get_default_queue()), first,
                         first + count);
  dpct::free_device(first);
}

} // namespace SCYTHE_DPCT_MODE
} // namespace dpct
