#include "../text.hpp"
#include "array.hpp"
#include "descriptions.hpp"

namespace scythe::compat::experimental {
namespace {

using sycl::range;

std::size_t texel_of(const image_mem_wrapper &array) {
  return array.get_channel().get_total_size();
}

std::size_t in_texels(std::size_t bytes, const image_mem_wrapper &array, const char *what) {
  if (bytes % texel_of(array) != 0)
    refuse(text("a copy's ", what, " of ", bytes, " bytes splits a texel of ", texel_of(array)));
  return bytes / texel_of(array);
}

range<3> origin_of(const CopyEnd &end) {
  return {in_texels(end.position[0], *end.array, "offset"), end.position[1], end.position[2]};
}

/// Rows of any memory, described as an image that starts at the first texel to copy.
struct Rows {
  Rows(const sycl::queue &queue, const CopyEnd &end, const image_mem_wrapper &array,
       const range<3> &extent) {
    const std::size_t x = end.position[0], y = end.position[1], z = end.position[2];
    const std::size_t row_end = saturating_sum(x, extent[0]);
    const std::size_t last_row = saturating_sum(y, extent[1]);
    const std::size_t height = end.memory.get_y() != 0 ? end.memory.get_y() : last_row;
    const bool is_one_slice = z == 0 && extent[2] == 1;
    pitch = end.memory.get_pitch();
    if (pitch == 0 && last_row == 1 && is_one_slice)
      pitch = row_end;
    if (pitch < row_end)
      refuse(text("a copy's pitch of ", pitch, " bytes is below its width of ", row_end));
    if (height < last_row && !is_one_slice)
      refuse(text("a copy's slices of ", height, " rows are below its height of ", last_row));
    if (end.memory.get_data_ptr() == nullptr)
      refuse("one end of a copy is null; did its allocation fail?");

    const auto offset_of = [&](std::size_t column, std::size_t row, std::size_t slice) {
      return saturating_sum(
          column,
          saturating_product(pitch, saturating_sum(row, saturating_product(height, slice))));
    };
    check_allocation(queue, end.memory.get_data_ptr(),
                     offset_of(row_end, last_row - 1, saturating_sum(z, extent[2] - 1)));
    start = static_cast<char *>(end.memory.get_data_ptr()) + offset_of(x, y, z);
    image = describe_array(array.get_channel(),
                           {extent[0] / texel_of(array), std::max(height, extent[1]), extent[2]},
                           bindless::image_type::standard, 1);
  }

  void *start;
  std::size_t pitch;
  bindless::image_descriptor image;
};

/// The extent is not empty, and two arrays have texels of one size.
sycl::event submit(sycl::queue &queue, const CopyEnd &to, const CopyEnd &from,
                   const range<3> &extent) {
  const image_mem_wrapper &array = to.array != nullptr ? *to.array : *from.array;
  const range<3> size(in_texels(extent[0], array, "width"), extent[1], extent[2]);
  const range<3> corner(0, 0, 0);
  return queue.submit([&](sycl::handler &commands) {
    if (from.array == nullptr) {
      const Rows rows(queue, from, array, extent);
      commands.ext_oneapi_copy(address_in(commands, rows.start, sycl::access_mode::read), corner,
                               rows.image, rows.pitch, array.get_handle(), origin_of(to),
                               array.get_desc(), size);
    } else if (to.array == nullptr) {
      const Rows rows(queue, to, array, extent);
      commands.ext_oneapi_copy(array.get_handle(), origin_of(from), array.get_desc(),
                               address_in(commands, rows.start, sycl::access_mode::read_write),
                               corner, rows.image, rows.pitch, size);
    } else {
      commands.ext_oneapi_copy(from.array->get_handle(), origin_of(from), from.array->get_desc(),
                               array.get_handle(), origin_of(to), array.get_desc(), size);
    }
  });
}

/// Nothing tracks who uses an image, so a queue that is out of order needs barriers.
template <typename Submit> sycl::event in_stream_order(sycl::queue &queue, const Submit &work) {
  if (queue.is_in_order())
    return work();
  queue.ext_oneapi_submit_barrier();
  work();
  return queue.ext_oneapi_submit_barrier();
}

/// Calls `copy(to, from)` to fill device memory of that extent, and again to empty it.
template <typename Copy>
sycl::event through_memory(sycl::queue &queue, const CopyEnd &to, const CopyEnd &from,
                           const range<3> &extent, const Copy &copy) {
  const auto release = [&](void *start) { sycl::free(start, queue); };
  const std::size_t bytes = saturating_product(extent[0], saturating_product(extent[1], extent[2]));
  const std::unique_ptr<void, decltype(release)> stage(sycl::malloc_device(bytes, queue), release);
  if (!stage)
    refuse(text("there is no room for the ", bytes, " bytes of a copy between two arrays"));
  const CopyEnd middle{.memory = {stage.get(), extent[0], extent[0], extent[1]}};
  copy(middle, from);
  return copy(to, middle);
}

void check_ends(const CopyEnd &to, const CopyEnd &from) {
  if (to.array == nullptr && from.array == nullptr)
    refuse("the array of a copy is null");
}

std::size_t row_bytes_of(const image_mem_wrapper &array) {
  return array.get_desc().width * texel_of(array);
}

void check_run(const sycl::queue &queue, const CopyEnd &end, std::size_t bytes) {
  if (end.array == nullptr)
    return check_allocation(queue, end.memory.get_data_ptr(), bytes);
  in_texels(bytes, *end.array, "size");
  const std::size_t row = row_bytes_of(*end.array);
  const std::size_t rows = std::max<std::size_t>(end.array->get_desc().height, 1);
  const std::size_t x = end.position[0], y = end.position[1];
  if (x >= row || y >= rows || bytes > (rows - y) * row - x)
    refuse(text(bytes, " bytes from byte ", x, " of row ", y, " do not fit in an array of ", rows,
                " rows of ", row, " bytes"));
}

} // namespace

sycl::event copy_region(sycl::queue queue, const CopyEnd &to, const CopyEnd &from,
                        range<3> extent) {
  check_ends(to, from);
  for (const image_mem_wrapper *array : {to.array, from.array})
    for (int axis = 1; axis < 3; ++axis)
      if (array != nullptr && array->get_range()[axis] == 0 && extent[axis] == 0)
        extent[axis] = 1;
  if (extent[0] == 0 || extent[1] == 0 || extent[2] == 0)
    return {};
  if (to.array != nullptr && from.array != nullptr && texel_of(*to.array) != texel_of(*from.array))
    return through_memory(queue, to, from, extent, [&](const CopyEnd &near, const CopyEnd &far) {
      return copy_region(queue, near, far, extent);
    });
  return in_stream_order(queue, [&] { return submit(queue, to, from, extent); });
}

sycl::event copy_run(sycl::queue queue, CopyEnd to, CopyEnd from, std::size_t bytes) {
  check_ends(to, from);
  if (bytes == 0)
    return {};
  check_run(queue, to, bytes);
  check_run(queue, from, bytes);
  if (to.array != nullptr && from.array != nullptr)
    return through_memory(queue, to, from, {bytes, 1, 1}, [&](const auto &near, const auto &far) {
      return copy_run(queue, near, far, bytes);
    });

  sycl::id<3> &position = (to.array != nullptr ? to : from).position;
  pitched_data &memory = (to.array != nullptr ? from : to).memory;
  const std::size_t row = row_bytes_of(to.array != nullptr ? *to.array : *from.array);
  memory = {memory.get_data_ptr(), row, 0, 0};
  // At most three parts: the end of a row, whole rows, and the start of one.
  return in_stream_order(queue, [&] {
    sycl::event last;
    while (bytes != 0) {
      const std::size_t width = std::min(bytes, row - position[0]);
      const std::size_t rows = width == row ? bytes / row : 1;
      last = submit(queue, to, from, {width, rows, 1});
      bytes -= width * rows;
      memory.set_data_ptr(static_cast<char *>(memory.get_data_ptr()) + width * rows);
      position = {0, position[1] + rows, 0};
    }
    return last;
  });
}

} // namespace scythe::compat::experimental
