// `cudaMalloc`, `cudaMemcpy`, `cudaMemset` and their kin, and device variables.
#pragma once

#include <dpct/device.hpp>
#include <scythe/compat/variables.hpp>

namespace dpct {

namespace detail {
namespace core = ::scythe::compat;

template <typename T, core::memory_region Region, std::size_t Dimensions>
using device_memory = core::device_memory<T, Region, Dimensions, core::Mode::SCYTHE_DPCT_MODE>;
} // namespace detail

#include <scythe/compat/names/directions.inc>
#include <scythe/compat/names/memory.inc>
using ::scythe::compat::constant;
using ::scythe::compat::global;
using ::scythe::compat::local;
using ::scythe::compat::memcpy_parameter;
using ::scythe::compat::shared;

/// An accessor to the whole allocation, of bytes if `T` is `void`.
template <typename T, sycl::access_mode Access = sycl::access_mode::read_write>
auto get_access(const T *pointer, sycl::handler &commands) {
  using Element = std::conditional_t<std::is_void_v<T>, byte_t, T>;
  return dpct::get_buffer<Element>(pointer).template get_access<Access>(commands);
}

/// The older form, which is always of bytes.
template <sycl::access_mode Access> auto get_access(const void *pointer, sycl::handler &commands) {
  return dpct::get_access<void, Access>(pointer, commands);
}

// The forms that libraries use: the queue comes first, and the result is what to wait for.
namespace detail {

inline sycl::event dpct_memcpy(sycl::queue &queue, void *to, const void *from, std::size_t bytes,
                               memcpy_direction direction = automatic,
                               const std::vector<sycl::event> &after = {}) {
  core::check_direction(direction);
  return core::copy_bytes(queue, to, from, bytes, after);
}
inline std::vector<sycl::event> dpct_memcpy(sycl::queue &queue, void *to, const void *from,
                                            std::size_t to_pitch, std::size_t from_pitch,
                                            std::size_t width, std::size_t height,
                                            memcpy_direction direction = automatic) {
  core::check_direction(direction);
  return {core::copy_rows(queue, to, to_pitch, from, from_pitch, width, height)};
}
template <typename T>
sycl::event dpct_memset(sycl::queue &queue, void *to, T pattern, std::size_t count) {
  return core::fill_elements(queue, to, pattern, count);
}
inline void dpct_free(void *pointer, const sycl::queue &queue) { core::release(pointer, queue); }

} // namespace detail

inline namespace SCYTHE_DPCT_MODE {

inline void *dpct_malloc(std::size_t bytes, const sycl::queue &queue = get_default_queue()) {
  return detail::core::allocate_bytes(detail::core::Mode::SCYTHE_DPCT_MODE, bytes, queue);
}
inline pitched_data dpct_malloc(const sycl::range<3> &extent,
                                const sycl::queue &queue = get_default_queue()) {
  return detail::core::allocate_pitched(detail::core::Mode::SCYTHE_DPCT_MODE, extent, queue);
}
inline void *dpct_malloc(std::size_t &pitch, std::size_t width, std::size_t height,
                         const sycl::queue &queue = get_default_queue()) {
  const pitched_data rows = dpct_malloc({width, height, 1}, queue);
  pitch = rows.get_pitch();
  return rows.get_data_ptr();
}

/// Like `cudaFree`, it first waits for the device.
inline void dpct_free(void *pointer, const sycl::queue &queue = get_default_queue()) {
  if (!is_device_ptr(pointer))
    get_current_device().queues_wait_and_throw();
  detail::dpct_free(pointer, queue);
}
inline void async_dpct_free(const std::vector<void *> &pointers,
                            const std::vector<sycl::event> &events,
                            sycl::queue &queue = get_default_queue()) {
  detail::core::release_after(pointers, events, queue);
}

// `name` waits and `async_name` does not. Both take a queue after the other parameters.
#define SCYTHE_LIST(...) __VA_ARGS__
#define SCYTHE_TRANSFER(name, parameters, ...)                                                     \
  inline void name(SCYTHE_LIST parameters, sycl::queue &queue = get_default_queue()) {             \
    using namespace detail::core;                                                                  \
    (__VA_ARGS__).wait();                                                                          \
  }                                                                                                \
  inline void async_##name(SCYTHE_LIST parameters, sycl::queue &queue = get_default_queue()) {     \
    using namespace detail::core;                                                                  \
    __VA_ARGS__;                                                                                   \
  }

SCYTHE_TRANSFER(dpct_memcpy,
                (void *to, const void *from, std::size_t bytes,
                 memcpy_direction direction = automatic),
                check_direction(direction), copy_bytes(queue, to, from, bytes))
SCYTHE_TRANSFER(dpct_memcpy,
                (void *to, int to_device, const void *from, int from_device, std::size_t bytes),
                device_at(to_device), device_at(from_device), copy_bytes(queue, to, from, bytes))
SCYTHE_TRANSFER(dpct_memcpy,
                (void *to, std::size_t to_pitch, const void *from, std::size_t from_pitch,
                 std::size_t width, std::size_t height, memcpy_direction direction = automatic),
                check_direction(direction),
                copy_rows(queue, to, to_pitch, from, from_pitch, width, height))
SCYTHE_TRANSFER(dpct_memcpy,
                (const pitched_data &to, const sycl::id<3> &to_position, const pitched_data &from,
                 const sycl::id<3> &from_position, const sycl::range<3> &extent,
                 memcpy_direction direction = automatic),
                check_direction(direction),
                copy_box(queue, to, to_position, from, from_position, extent))
SCYTHE_TRANSFER(dpct_memcpy, (const memcpy_parameter &copy), copy_described(queue, copy))

#define SCYTHE_MEMSET(name, Given, Stored)                                                         \
  SCYTHE_TRANSFER(name, (void *to, Given value, std::size_t count),                                \
                  fill_elements<Stored>(queue, to, value, count))                                  \
  SCYTHE_TRANSFER(                                                                                 \
      name, (void *to, std::size_t pitch, Given value, std::size_t width, std::size_t height),     \
      fill_rows<Stored>(queue, to, pitch, value, width, height))
SCYTHE_MEMSET(dpct_memset, int, std::uint8_t)
SCYTHE_MEMSET(dpct_memset_d16, unsigned short, std::uint16_t)
SCYTHE_MEMSET(dpct_memset_d32, unsigned, std::uint32_t)
SCYTHE_TRANSFER(dpct_memset, (const pitched_data &to, int value, const sycl::range<3> &extent),
                fill_box<std::uint8_t>(queue, to, value, extent))
#undef SCYTHE_MEMSET
#undef SCYTHE_TRANSFER
#undef SCYTHE_LIST

} // namespace SCYTHE_DPCT_MODE

namespace deprecated {

/// A `sycl::usm_allocator` that needs no queue.
template <typename T, sycl::usm::alloc Kind> struct usm_allocator : sycl::usm_allocator<T, Kind> {
  template <typename U> struct rebind {
    using other = usm_allocator<U, Kind>;
  };

  usm_allocator(const sycl::queue &queue = get_in_order_queue())
      : sycl::usm_allocator<T, Kind>(queue) {}
  template <typename U>
  usm_allocator(const usm_allocator<U, Kind> &other) : sycl::usm_allocator<T, Kind>(other) {}
};

template <typename T> using usm_host_allocator = usm_allocator<T, sycl::usm::alloc::host>;
template <typename T> using usm_device_allocator = usm_allocator<T, sycl::usm::alloc::shared>;

} // namespace deprecated

// The driver's virtual memory management. A `type` of 1 means a device's memory.
namespace experimental {

using physical_mem_ptr = sycl::ext::oneapi::experimental::physical_mem *;

struct mem_location {
  int id;
  int type;
};
struct mem_prop {
  mem_location location;
  int type;
};
struct mem_access_desc {
  sycl::ext::oneapi::experimental::address_access_mode flags;
  mem_location location;
};

} // namespace experimental
} // namespace dpct
