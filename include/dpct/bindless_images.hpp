// CUDA's arrays, textures, surfaces and external resources, as bindless images.
#pragma once

#include <dpct/image.hpp>
#include <scythe/compat/images/bindless_texture.hpp>
#include <scythe/compat/images/external.hpp>

namespace dpct::experimental {

namespace detail {
namespace core = ::scythe::compat::experimental;

inline core::CopyEnd end_in(const core::image_mem_wrapper *array, std::size_t x, std::size_t y) {
  return {array, {x, y, 0}, {}};
}
inline core::CopyEnd end_in(const void *memory, std::size_t pitch = 0) {
  return {nullptr, {}, {const_cast<void *>(memory), pitch, 0, 0}};
}

inline core::CopyEnd corner_in(const core::image_mem_wrapper *array, const sycl::id<3> &position) {
  return {array, position, {}};
}
inline core::CopyEnd corner_in(const pitched_data &memory, const sycl::id<3> &position) {
  return {nullptr, position, memory};
}

/// A box between arrays, or an array and `pitched_data`. Positions and the size count texels,
/// unless the bytes that follow each are not zero.
template <typename From, typename To>
sycl::event dpct_memcpy(const From &from, sycl::id<3> from_position, std::size_t from_bytes,
                        const To &to, sycl::id<3> to_position, std::size_t to_bytes,
                        sycl::range<3> size, std::size_t width_bytes, const sycl::queue &queue) {
  const core::image_mem_wrapper *array = corner_in(from, {}).array;
  const std::size_t texel =
      (array ? array : corner_in(to, {}).array)->get_channel().get_total_size();
  const auto in_bytes = [texel](auto texels, std::size_t bytes) {
    texels[0] = bytes != 0 ? bytes : ::scythe::compat::saturating_product(texels[0], texel);
    return texels;
  };
  return core::copy_region(queue, corner_in(to, in_bytes(to_position, to_bytes)),
                           corner_in(from, in_bytes(from_position, from_bytes)),
                           in_bytes(size, width_bytes));
}

} // namespace detail

using detail::core::bindless_image_wrapper;
using detail::core::bindless_image_wrapper_base;
using detail::core::bindless_image_wrapper_base_p;
using detail::core::create_bindless_image;
using detail::core::destroy_bindless_image;
using detail::core::external_mem_buf_desc;
using detail::core::external_mem_handle_desc;
using detail::core::external_mem_img_desc;
using detail::core::external_mem_wrapper;
using detail::core::external_mem_wrapper_base;
using detail::core::external_mem_wrapper_ptr;
using detail::core::external_sem_handle_desc;
using detail::core::external_sem_params;
using detail::core::external_sem_wrapper;
using detail::core::external_sem_wrapper_ptr;
using detail::core::fetch_image_by_byte;
using detail::core::get_data;
using detail::core::get_img_mem;
using detail::core::get_sampling_info;
using detail::core::image_mem_wrapper;
using detail::core::image_mem_wrapper_ptr;
using detail::core::import_external_memory;
using detail::core::import_external_semaphore;
using detail::core::set_img_mem;

// The default queue depends on the mode.
inline namespace SCYTHE_DPCT_MODE {

// In a copy, x, widths and pitches count bytes. `dpct_memcpy` waits and its twin does not.
#define SCYTHE_COPY(parameters, function, ...)                                                     \
  inline void dpct_memcpy(SCYTHE_SPREAD parameters,                                                \
                          const sycl::queue &queue = get_default_queue()) {                        \
    detail::core::function(queue, __VA_ARGS__).wait();                                             \
  }                                                                                                \
  inline void async_dpct_memcpy(SCYTHE_SPREAD parameters,                                          \
                                const sycl::queue &queue = get_default_queue()) {                  \
    detail::core::function(queue, __VA_ARGS__);                                                    \
  }
#define SCYTHE_TO image_mem_wrapper *to, std::size_t to_x, std::size_t to_y
#define SCYTHE_FROM const image_mem_wrapper *from, std::size_t from_x, std::size_t from_y

// A rectangle
SCYTHE_COPY((SCYTHE_TO, const void *from, std::size_t pitch, std::size_t width, std::size_t height),
            copy_region, detail::end_in(to, to_x, to_y), detail::end_in(from, pitch),
            {width, height, 1})
SCYTHE_COPY((void *to, std::size_t pitch, SCYTHE_FROM, std::size_t width, std::size_t height),
            copy_region, detail::end_in(to, pitch), detail::end_in(from, from_x, from_y),
            {width, height, 1})
// The same, in the order of 2024.
SCYTHE_COPY((void *to, SCYTHE_FROM, std::size_t pitch, std::size_t width, std::size_t height),
            copy_region, detail::end_in(to, pitch), detail::end_in(from, from_x, from_y),
            {width, height, 1})
SCYTHE_COPY((SCYTHE_TO, SCYTHE_FROM, std::size_t width, std::size_t height), copy_region,
            detail::end_in(to, to_x, to_y), detail::end_in(from, from_x, from_y),
            {width, height, 1})

// A number of bytes
SCYTHE_COPY((SCYTHE_TO, const void *from, std::size_t bytes), copy_run,
            detail::end_in(to, to_x, to_y), detail::end_in(from), bytes)
SCYTHE_COPY((void *to, SCYTHE_FROM, std::size_t bytes), copy_run, detail::end_in(to),
            detail::end_in(from, from_x, from_y), bytes)
SCYTHE_COPY((SCYTHE_TO, SCYTHE_FROM, std::size_t bytes), copy_run, detail::end_in(to, to_x, to_y),
            detail::end_in(from, from_x, from_y), bytes)

#undef SCYTHE_FROM
#undef SCYTHE_TO
#undef SCYTHE_COPY

inline void signal_external_semaphores(external_sem_wrapper *const *semaphores,
                                       const external_sem_params *values, unsigned count,
                                       queue_ptr queue = &get_default_queue()) {
  detail::core::submit_semaphores(queue ? *queue : get_default_queue(), true, semaphores, values,
                                  count);
}
inline void wait_external_semaphores(external_sem_wrapper *const *semaphores,
                                     const external_sem_params *values, unsigned count,
                                     queue_ptr queue = &get_default_queue()) {
  detail::core::submit_semaphores(queue ? *queue : get_default_queue(), false, semaphores, values,
                                  count);
}

template <typename Resource>
void map_resources(int count, Resource *const *resources, queue_ptr queue = &get_default_queue()) {
  detail::core::change_mappings(queue ? *queue : get_default_queue(), true,
                                {resources, resources + (count < 0 ? 0 : count)});
}
template <typename Resource>
void unmap_resources(int count, Resource *const *resources,
                     queue_ptr queue = &get_default_queue()) {
  detail::core::change_mappings(queue ? *queue : get_default_queue(), false,
                                {resources, resources + (count < 0 ? 0 : count)});
}

} // namespace SCYTHE_DPCT_MODE
} // namespace dpct::experimental
