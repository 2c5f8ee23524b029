// `cudaMalloc`, `cudaMemcpy`, `cudaMemset` and their kin, device variables and `__shared__`.
#pragma once

#include <scythe/compat/variables.hpp>
#include <syclcompat/defs.hpp>
#include <syclcompat/device.hpp>
#include <syclcompat/traits.hpp>

/// Names both the `Mode` and the inline namespace.
#ifdef SYCLCOMPAT_USM_LEVEL_NONE
#define SCYTHE_SYCLCOMPAT_MODE buffer_mode
#else
#define SCYTHE_SYCLCOMPAT_MODE usm_mode
#endif

namespace syclcompat {

namespace detail {
namespace core = ::scythe::compat;
#include <scythe/compat/names/directions.inc>

template <typename T, core::memory_region Region, std::size_t Dimensions>
using device_memory =
    core::device_memory<T, Region, Dimensions, core::Mode::SCYTHE_SYCLCOMPAT_MODE>;
} // namespace detail

#include <scythe/compat/names/memory.inc>
using detail::device_memory;

/// A `__shared__ T` for each place that calls it. For an array it points to the first element.
template <typename T> SCYTHE_INLINE auto *local_mem(SCYTHE_CALLER) {
  T *object = sycl::ext::oneapi::group_local_memory_for_overwrite<T>(
                  {sycl::ext::oneapi::this_work_item::get_work_group<3>(), file, line, column})
                  .get();
  return reinterpret_cast<std::remove_extent_t<T> *>(object);
}

/// The low bits of an address, which serve for alignments and differences.
template <typename T, SCYTHE_IF(std::is_same_v<T, std::uint32_t> || std::is_same_v<T, std::size_t>)>
T ptr_to_int(const void *pointer) {
  return static_cast<T>(reinterpret_cast<std::uintptr_t>(pointer));
}

template <sycl::access_mode Access = sycl::access_mode::read_write>
sycl::accessor<byte_t, 1, Access> get_access(const void *pointer, sycl::handler &commands) {
  return get_buffer(pointer).get_access<Access>(commands);
}

// Without a template argument these count bytes.

inline namespace SCYTHE_SYCLCOMPAT_MODE {

template <typename T = void>
T *malloc(std::size_t count, const sycl::queue &queue = get_default_queue()) {
  using namespace detail::core;
  using Element = std::conditional_t<std::is_void_v<T>, char, T>;
  return static_cast<T *>(allocate_bytes(Mode::SCYTHE_SYCLCOMPAT_MODE,
                                         saturating_product(count, sizeof(Element)), queue));
}
inline pitched_data malloc(const sycl::range<3> &extent,
                           const sycl::queue &queue = get_default_queue()) {
  return detail::core::allocate_pitched(detail::core::Mode::SCYTHE_SYCLCOMPAT_MODE, extent, queue);
}
inline void *malloc(std::size_t &pitch, std::size_t width, std::size_t height,
                    const sycl::queue &queue = get_default_queue()) {
  const pitched_data rows = syclcompat::malloc(sycl::range<3>(width, height, 1), queue);
  pitch = rows.get_pitch();
  return rows.get_data_ptr();
}

} // namespace SCYTHE_SYCLCOMPAT_MODE

template <typename T = void>
T *malloc_host(std::size_t count, const sycl::queue &queue = get_default_queue()) {
  return sycl::malloc_host<T>(count, queue);
}
template <typename T = void>
T *malloc_shared(std::size_t count, const sycl::queue &queue = get_default_queue()) {
  return sycl::malloc_shared<T>(count, queue);
}

inline void free(void *pointer, const sycl::queue &queue = get_default_queue()) {
  detail::core::release(pointer, queue);
}
inline void wait_and_free(void *pointer, sycl::queue queue = get_default_queue()) {
  get_current_device().queues_wait_and_throw();
  queue.wait();
  syclcompat::free(pointer, queue);
}
inline sycl::event enqueue_free(const std::vector<void *> &pointers,
                                const std::vector<sycl::event> &events,
                                sycl::queue queue = get_default_queue()) {
  return detail::core::release_after(pointers, events, queue);
}

// `name` waits and `name_async` returns an event. Both take a queue after the other parameters.
#define SCYTHE_LIST(...) __VA_ARGS__
#define SCYTHE_TRANSFER(head, name, parameters, ...)                                               \
  head void name(SCYTHE_LIST parameters, sycl::queue queue = get_default_queue()) {                \
    ::scythe::compat::__VA_ARGS__.wait();                                                          \
  }                                                                                                \
  head sycl::event name##_async(SCYTHE_LIST parameters, sycl::queue queue = get_default_queue()) { \
    return ::scythe::compat::__VA_ARGS__;                                                          \
  }

SCYTHE_TRANSFER(inline, memcpy, (void *to, const void *from, std::size_t bytes),
                copy_bytes(queue, to, from, bytes))
SCYTHE_TRANSFER(template <typename T>, memcpy,
                (type_identity_t<T> * to, const type_identity_t<T> *from, std::size_t count),
                copy_bytes(queue, to, from, detail::core::saturating_product(count, sizeof(T))))
SCYTHE_TRANSFER(inline, memcpy,
                (void *to, std::size_t to_pitch, const void *from, std::size_t from_pitch,
                 std::size_t width, std::size_t height),
                copy_rows(queue, to, to_pitch, from, from_pitch, width, height))
SCYTHE_TRANSFER(inline, memcpy,
                (const pitched_data &to, const sycl::id<3> &to_position, const pitched_data &from,
                 const sycl::id<3> &from_position, const sycl::range<3> &extent),
                copy_box(queue, to, to_position, from, from_position, extent))

#define SCYTHE_MEMSET(name, Given, Stored)                                                         \
  SCYTHE_TRANSFER(inline, name, (void *to, Given value, std::size_t count),                        \
                  fill_elements<Stored>(queue, to, value, count))                                  \
  SCYTHE_TRANSFER(                                                                                 \
      inline, name,                                                                                \
      (void *to, std::size_t pitch, Given value, std::size_t width, std::size_t height),           \
      fill_rows<Stored>(queue, to, pitch, value, width, height))
SCYTHE_MEMSET(memset, int, std::uint8_t)
SCYTHE_MEMSET(memset_d16, unsigned short, std::uint16_t)
SCYTHE_MEMSET(memset_d32, unsigned, std::uint32_t)
SCYTHE_TRANSFER(inline, memset, (const pitched_data &to, int value, const sycl::range<3> &extent),
                fill_box<std::uint8_t>(queue, to, value, extent))
SCYTHE_TRANSFER(template <typename T>, fill, (void *to, const T &pattern, std::size_t count),
                fill_elements(queue, to, pattern, count))

namespace experimental {
#include <scythe/compat/names/directions.inc>
using ::scythe::compat::memcpy_parameter;

SCYTHE_TRANSFER(inline, memcpy, (const memcpy_parameter &copy), copy_described(queue, copy))
} // namespace experimental

#undef SCYTHE_MEMSET
#undef SCYTHE_TRANSFER
#undef SCYTHE_LIST

// The forms that libraries use, in which the queue comes first.
namespace detail {

inline sycl::event memcpy(sycl::queue queue, void *to, const void *from, std::size_t bytes,
                          const std::vector<sycl::event> &after = {}) {
  return core::copy_bytes(queue, to, from, bytes, after);
}
inline std::vector<sycl::event> memcpy(sycl::queue queue, void *to, const void *from,
                                       std::size_t to_pitch, std::size_t from_pitch,
                                       std::size_t width, std::size_t height) {
  return {core::copy_rows(queue, to, to_pitch, from, from_pitch, width, height)};
}
template <typename T>
sycl::event fill(sycl::queue queue, void *to, const T &pattern, std::size_t count) {
  return core::fill_elements(queue, to, pattern, count);
}

} // namespace detail
} // namespace syclcompat
