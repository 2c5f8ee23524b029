// Unified shared memory: allocation and pointer queries.
#pragma once

#include <sycl/queue.hpp>

SCYTHE_BEGIN_SYCL

namespace usm {
enum class alloc { host, device, shared, unknown };
} // namespace usm

namespace detail {

/// Room for `count` elements, aligned to both alignments. Null if `count` is zero, the size
/// overflows, `alignment` is neither zero nor a power of two, or there is too little memory.
SCYTHE_API void *allocate_usm(usm::alloc kind, std::size_t count, std::size_t element_size,
                              std::size_t element_alignment, std::size_t alignment,
                              const device &target, const context &owner);

[[noreturn]] SCYTHE_API void throw_out_of_memory(std::size_t count, std::size_t element_size);

} // namespace detail

/// The untyped forms allocate `void`, which counts in bytes.
template <typename T = void>
T *aligned_alloc(std::size_t alignment, std::size_t count, const device &target,
                 const context &owner, usm::alloc kind, const property_list & = {}) {
  using Element = std::conditional_t<std::is_void_v<T>, char, T>;
  return static_cast<T *>(detail::allocate_usm(kind, count, sizeof(Element), alignof(Element),
                                               alignment, target, owner));
}
template <typename T = void>
T *aligned_alloc(std::size_t alignment, std::size_t count, const queue &where, usm::alloc kind,
                 const property_list & = {}) {
  return sycl::aligned_alloc<T>(alignment, count, where.get_device(), where.get_context(), kind);
}
template <typename T = void>
T *malloc(std::size_t count, const device &target, const context &owner, usm::alloc kind,
          const property_list & = {}) {
  return sycl::aligned_alloc<T>(0, count, target, owner, kind);
}
template <typename T = void>
T *malloc(std::size_t count, const queue &where, usm::alloc kind, const property_list & = {}) {
  return sycl::aligned_alloc<T>(0, count, where, kind);
}

// Each kind has an aligned and a plain form, for each way of saying where the memory belongs.
#define SCYTHE_LIST(...) __VA_ARGS__
#define SCYTHE_ALLOCATORS(kind, parameters, arguments)                                             \
  template <typename T = void>                                                                     \
  T *aligned_alloc_##kind(std::size_t alignment, std::size_t count, SCYTHE_LIST parameters,        \
                          const property_list & = {}) {                                            \
    return sycl::aligned_alloc<T>(alignment, count, SCYTHE_LIST arguments, usm::alloc::kind);      \
  }                                                                                                \
  template <typename T = void>                                                                     \
  T *malloc_##kind(std::size_t count, SCYTHE_LIST parameters, const property_list & = {}) {        \
    return sycl::aligned_alloc<T>(0, count, SCYTHE_LIST arguments, usm::alloc::kind);              \
  }
SCYTHE_ALLOCATORS(device, (const queue &where), (where))
SCYTHE_ALLOCATORS(shared, (const queue &where), (where))
SCYTHE_ALLOCATORS(host, (const queue &where), (where))
SCYTHE_ALLOCATORS(device, (const device &target, const context &owner), (target, owner))
SCYTHE_ALLOCATORS(shared, (const device &target, const context &owner), (target, owner))
SCYTHE_ALLOCATORS(host, (const context &owner), (owner.get_devices().front(), owner))
#undef SCYTHE_ALLOCATORS
#undef SCYTHE_LIST

/// Safe while commands may still use the memory: it is released only after them.
SCYTHE_API void free(void *address, const context &owner);
SCYTHE_API void free(void *address, const queue &where);

/// `address` may point anywhere inside an allocation.
SCYTHE_API usm::alloc get_pointer_type(const void *address, const context &owner);
SCYTHE_API device get_pointer_device(const void *address, const context &owner);

// Hints that a stretch of host memory will be copied often.
namespace ext::oneapi::experimental {
SCYTHE_API void prepare_for_device_copy(const void *address, std::size_t bytes,
                                        const context &owner);
SCYTHE_API void release_from_device_copy(const void *address, const context &owner);

inline void prepare_for_device_copy(const void *address, std::size_t bytes, const queue &where) {
  prepare_for_device_copy(address, bytes, where.get_context());
}
inline void release_from_device_copy(const void *address, const queue &where) {
  release_from_device_copy(address, where.get_context());
}
} // namespace ext::oneapi::experimental

template <typename T, usm::alloc Kind, std::size_t Alignment = 0> class usm_allocator {
  static_assert(Kind != usm::alloc::device, "a container cannot use memory that the host cannot");

public:
  using value_type = T;
  using propagate_on_container_copy_assignment = std::true_type;
  using propagate_on_container_move_assignment = std::true_type;
  using propagate_on_container_swap = std::true_type;

  template <typename U> struct rebind {
    using other = usm_allocator<U, Kind, Alignment>;
  };

  usm_allocator(const context &owner, const device &target, const property_list &properties = {})
      : context_(owner), device_(target), properties_(properties) {}
  usm_allocator(const queue &where, const property_list &properties = {})
      : usm_allocator(where.get_context(), where.get_device(), properties) {}
  template <typename U>
  usm_allocator(const usm_allocator<U, Kind, Alignment> &other) noexcept
      : usm_allocator(other.context_, other.device_, other.properties_) {}

  // A container still uses its allocator after a move, so moving copies.
  usm_allocator(const usm_allocator &) noexcept = default;
  usm_allocator &operator=(const usm_allocator &) noexcept = default;

  T *allocate(std::size_t count) {
    T *memory = sycl::aligned_alloc<T>(Alignment, count, device_, context_, Kind);
    if (memory == nullptr && count != 0)
      detail::throw_out_of_memory(count, sizeof(T));
    return memory;
  }
  void deallocate(T *memory, std::size_t) { sycl::free(memory, context_); }

  template <typename U, usm::alloc OtherKind, std::size_t OtherAlignment>
  bool operator==(const usm_allocator<U, OtherKind, OtherAlignment> &other) const {
    return Kind == OtherKind && Alignment == OtherAlignment && context_ == other.context_ &&
           device_ == other.device_;
  }
  template <typename U, usm::alloc OtherKind, std::size_t OtherAlignment>
  bool operator!=(const usm_allocator<U, OtherKind, OtherAlignment> &other) const {
    return !(*this == other);
  }

  SCYTHE_PROPERTY_INTERFACE(properties_)

private:
  template <typename, usm::alloc, std::size_t> friend class usm_allocator;

  context context_;
  device device_;
  property_list properties_;
};

SCYTHE_END_SYCL
