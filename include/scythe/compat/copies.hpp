// Copies and fills, in one, two and three dimensions, for pointers of either mode.
//
// None of them waits. Each checks its arguments before it submits anything, and touches only the
// bytes that it is asked to. A position or an extent is bytes, rows and slices, in that order.
#pragma once

#include <scythe/compat/memory.hpp>

namespace scythe::compat {

/// The pointers say where their memory is, so a direction is only checked to be one of these.
enum memcpy_direction { host_to_host, host_to_device, device_to_host, device_to_device, automatic };

class image_matrix;
namespace experimental {
class image_mem_wrapper;
} // namespace experimental

/// `cudaMemcpy3DParms` and `CUDA_MEMCPY3D`.
struct memcpy_parameter {
  /// One of `image`, `image_bindless` and `pitched`, and a position in it.
  struct data_wrapper {
    pitched_data pitched{};
    sycl::id<3> pos{};
    /// Replaces `pos[0]` unless it is zero.
    std::size_t pos_x_in_bytes = 0;
    int dev_id = 0;
    experimental::image_mem_wrapper *image_bindless = nullptr;
    image_matrix *image = nullptr;
  };

  data_wrapper from{};
  data_wrapper to{};
  sycl::range<3> size{0, 0, 0};
  /// Replaces `size[0]` unless it is zero.
  std::size_t size_x_in_bytes = 0;
  memcpy_direction direction = automatic;
};

SCYTHE_API void check_direction(memcpy_direction direction);

SCYTHE_API sycl::event copy_bytes(sycl::queue &queue, void *to, const void *from, std::size_t bytes,
                                  const std::vector<sycl::event> &after = {});
SCYTHE_API sycl::event copy_rows(sycl::queue &queue, void *to, std::size_t to_pitch,
                                 const void *from, std::size_t from_pitch, std::size_t width,
                                 std::size_t height);
SCYTHE_API sycl::event copy_box(sycl::queue &queue, const pitched_data &to,
                                const sycl::id<3> &to_position, const pitched_data &from,
                                const sycl::id<3> &from_position, const sycl::range<3> &extent);
SCYTHE_API sycl::event copy_described(sycl::queue &queue, const memcpy_parameter &copy);

/// A matrix is stored by columns, whose starts are `*_stride` elements apart.
SCYTHE_API sycl::event copy_matrix(sycl::queue &queue, void *to, const void *from,
                                   std::int64_t to_stride, std::int64_t from_stride,
                                   std::int64_t rows, std::int64_t columns,
                                   std::int64_t element_size);

/// Throws if the bytes run past the end of their allocation, as far as that can be told.
SCYTHE_API void check_allocation(const sycl::queue &queue, const void *start, std::size_t bytes);

template <typename T>
sycl::event fill_elements(sycl::queue &queue, void *to, const T &pattern, std::size_t count) {
  if (count == 0)
    return {};
  const std::size_t bytes = saturating_product(count, sizeof(T));
  check_allocation(queue, to, bytes);
  const std::optional<buffer_t> part = find_buffer_part(to, bytes);
  if (!part)
    return queue.fill(to, pattern, count);
  sycl::buffer<T> elements = part->reinterpret<T, 1>(count);
  return queue.submit([&](sycl::handler &commands) {
    commands.fill(sycl::accessor(elements, commands, sycl::write_only), pattern);
  });
}

/// `T` is an unsigned integer of 1, 2 or 4 bytes, and `extent[0]` counts them.
template <typename T>
SCYTHE_API sycl::event fill_box(sycl::queue &queue, const pitched_data &to, T pattern,
                                const sycl::range<3> &extent);

template <typename T>
sycl::event fill_rows(sycl::queue &queue, void *to, std::size_t pitch, T pattern, std::size_t width,
                      std::size_t height) {
  return compat::fill_box(queue, {to, pitch, width, height}, pattern, {width, height, 1});
}

} // namespace scythe::compat
