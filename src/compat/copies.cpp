#include <scythe/compat/copies.hpp>

#include "text.hpp"

#include <scythe/compat/images/array.hpp>
#include <scythe/compat/images/matrix.hpp>

namespace scythe::compat {
namespace {

using Events = std::vector<sycl::event>;
using sycl::usm::alloc;

constexpr const char *copy_source = "source of a copy";
constexpr const char *copy_target = "destination of a copy";
constexpr const char *fill_target = "destination of a fill";

bool is_empty(const sycl::range<3> &extent) {
  return extent[0] == 0 || extent[1] == 0 || extent[2] == 0;
}

void check_pitch(const char *role, std::size_t pitch, std::size_t width) {
  if (width > pitch)
    refuse(text("the ", role, " has a pitch of ", pitch, " bytes, which is below the width of ",
                width, " that is asked of each row"));
}

/// One end of a copy or a fill, which has been checked to hold the extent.
class Box {
public:
  Box(const char *role, const sycl::queue &queue, const pitched_data &memory,
      const sycl::id<3> &position, const sycl::range<3> &extent)
      : pitch(memory.get_pitch()), slice_(saturating_product(pitch, memory.get_y())) {
    // SYCLomatic turns a copy of bytes to an array into one long row.
    if (extent[1] != 1 || extent[2] != 1)
      check_pitch(role, pitch, saturating_sum(position[0], extent[0]));
    if (const std::size_t height = saturating_sum(position[1], extent[1]);
        height > memory.get_y() && (position[2] != 0 || extent[2] != 1))
      refuse(text("the ", role, " has slices of ", memory.get_y(), " rows, which is below the ",
                  height, " that are asked of each"));
    if (memory.get_data_ptr() == nullptr)
      refuse(text("the ", role, " is null; did its allocation fail?"));

    const std::size_t skipped = offset_of(position[0], position[1], position[2]);
    const std::size_t span = offset_of(extent[0], extent[1] - 1, extent[2] - 1);
    check_allocation(queue, memory.get_data_ptr(), saturating_sum(skipped, span));
    start_ = static_cast<char *>(memory.get_data_ptr()) + skipped;
  }

  char *row(std::size_t y, std::size_t z) const { return start_ + offset_of(0, y, z); }
  /// Whether the rows of all the slices are evenly spaced.
  bool is_flat(const sycl::range<3> &extent) const { return slice_ == pitch * extent[1]; }

  const std::size_t pitch;

private:
  std::size_t offset_of(std::size_t x, std::size_t y, std::size_t z) const {
    return saturating_sum(
        x, saturating_sum(saturating_product(y, pitch), saturating_product(z, slice_)));
  }

  std::size_t slice_;
  char *start_;
};

/// Calls `submit(y, z, rows)` for each slice or, if `by_row`, each row. The event covers all.
template <typename Submit>
sycl::event submit_parts(sycl::queue &queue, sycl::range<3> extent, bool is_flat, bool by_row,
                         const Submit &submit) {
  if (is_flat)
    extent = {extent[0], extent[1] * extent[2], 1};
  const std::size_t rows = by_row ? 1 : extent[1];
  Events events;
  for (std::size_t z = 0; z < extent[2]; ++z)
    for (std::size_t y = 0; y < extent[1]; y += rows)
      events.push_back(submit(y, z, rows));
  return events.size() == 1 || queue.is_in_order() ? events.back()
                                                   : queue.ext_oneapi_submit_barrier(events);
}

/// The device that holds the memory, if only its own back end can reach it.
std::optional<sycl::device> sole_owner(const sycl::queue &queue, const void *pointer) {
  const std::optional<Residence> found = find_usm(pointer, queue);
  if (found && found->kind == alloc::device && !found->device.is_cpu())
    return found->device;
  return std::nullopt;
}

/// For a copy to or from a device of another back end, which that device must make.
template <typename Copy>
sycl::event hand_over(sycl::queue &queue, const sycl::device &owner, const Events &after,
                      const Copy &copy) {
  return queue.submit([&](sycl::handler &commands) {
    commands.depends_on(after);
    commands.host_task([owner, copy] {
      sycl::queue own(owner);
      copy(own).wait();
    });
  });
}

sycl::event submit_rows(sycl::queue &queue, void *to, std::size_t to_pitch, const void *from,
                        std::size_t from_pitch, std::size_t width, std::size_t height,
                        const Events &after) {
  const bool is_whole = height == 1 || (to_pitch == width && from_pitch == width);
  const auto copy = [=](sycl::queue &maker, const Events &events = {}) {
    return is_whole
               ? maker.memcpy(to, from, width * height, events)
               : maker.ext_oneapi_memcpy2d(to, to_pitch, from, from_pitch, width, height, events);
  };
  const std::optional<sycl::device> target = sole_owner(queue, to);
  const std::optional<sycl::device> source = sole_owner(queue, from);
  if (target && source && target->get_platform() != source->get_platform())
    refuse("cannot copy between GPUs of different back ends; copy through host memory");
  if (const auto &owner = target ? target : source;
      owner && owner->get_platform() != queue.get_device().get_platform())
    return hand_over(queue, *owner, after, copy);
  return copy(queue, after);
}

sycl::event submit_bytes(sycl::queue &queue, void *to, const void *from, std::size_t bytes,
                         const Events &after) {
  std::optional<buffer_t> to_part = find_buffer_part(to, bytes);
  std::optional<buffer_t> from_part = find_buffer_part(from, bytes);
  if (!to_part && !from_part)
    return submit_rows(queue, to, bytes, from, bytes, bytes, 1, after);
  return queue.submit([&](sycl::handler &commands) {
    const auto source = [&] { return sycl::accessor(*from_part, commands, sycl::read_only); };
    const auto target = [&] { return sycl::accessor(*to_part, commands, sycl::write_only); };
    commands.depends_on(after);
    if (!to_part)
      commands.copy(source(), to);
    else if (!from_part)
      commands.copy(from, target());
    else
      commands.copy(source(), target());
  });
}

/// Zero unless the end is an array.
std::size_t texel_at(const memcpy_parameter::data_wrapper &end) {
  return end.image_bindless != nullptr ? end.image_bindless->get_channel().get_total_size()
         : end.image != nullptr        ? end.image->get_channel().get_total_size()
                                       : 0;
}

/// Positions in an array count texels, and those in other memory count bytes.
experimental::CopyEnd resolve(const memcpy_parameter::data_wrapper &end) {
  const std::size_t x =
      end.pos_x_in_bytes != 0
          ? end.pos_x_in_bytes
          : saturating_product(end.pos[0], std::max<std::size_t>(texel_at(end), 1));
  return {end.image_bindless,
          {x, end.pos[1], end.pos[2]},
          end.image != nullptr ? end.image->to_pitched_data() : end.pitched};
}

/// It counts texels if either end is an array.
std::size_t width_of(const memcpy_parameter &copy) {
  if (copy.size_x_in_bytes != 0)
    return copy.size_x_in_bytes;
  // Programs that were fitted to Intel's `image_matrix` count bytes, which shows in a whole row.
  for (const image_matrix *matrix : {copy.from.image, copy.to.image})
    if (matrix != nullptr && copy.size[0] == matrix->to_pitched_data().get_pitch())
      return copy.size[0];
  const std::size_t texel = texel_at(copy.from) != 0 ? texel_at(copy.from) : texel_at(copy.to);
  return saturating_product(copy.size[0], std::max<std::size_t>(texel, 1));
}

} // namespace

void check_direction(memcpy_direction direction) {
  if (static_cast<unsigned>(direction) > automatic)
    refuse(text(static_cast<int>(direction), " is no memcpy_direction; use automatic"));
}

void check_allocation(const sycl::queue &queue, const void *start, std::size_t bytes) {
  if (bytes > PTRDIFF_MAX)
    refuse(
        text("the size of the memory at ", start, " overflows; is one of its factors negative?"));
  if (find_buffer_part(start, bytes))
    return;
  const sycl::context context = queue.get_context();
  if (sycl::get_pointer_type(start, context) != alloc::unknown &&
      sycl::get_pointer_type(static_cast<const char *>(start) + bytes - 1, context) ==
          alloc::unknown)
    refuse(text(bytes, " bytes at ", start, " run past the end of their allocation"));
}

sycl::event copy_bytes(sycl::queue &queue, void *to, const void *from, std::size_t bytes,
                       const Events &after) {
  if (bytes == 0)
    return after.empty() ? sycl::event() : queue.ext_oneapi_submit_barrier(after);
  check_allocation(queue, to, bytes);
  check_allocation(queue, from, bytes);
  return submit_bytes(queue, to, from, bytes, after);
}

sycl::event copy_rows(sycl::queue &queue, void *to, std::size_t to_pitch, const void *from,
                      std::size_t from_pitch, std::size_t width, std::size_t height) {
  if (height != 0) {
    check_pitch(copy_target, to_pitch, width);
    check_pitch(copy_source, from_pitch, width);
  }
  return copy_box(queue, {to, to_pitch, width, height}, {},
                  {const_cast<void *>(from), from_pitch, width, height}, {}, {width, height, 1});
}

sycl::event copy_box(sycl::queue &queue, const pitched_data &to, const sycl::id<3> &to_position,
                     const pitched_data &from, const sycl::id<3> &from_position,
                     const sycl::range<3> &extent) {
  if (is_empty(extent))
    return {};
  const Box target(copy_target, queue, to, to_position, extent);
  const Box source(copy_source, queue, from, from_position, extent);
  const std::size_t width = extent[0];
  const bool has_gaps = target.pitch != width || source.pitch != width;
  const bool has_buffer =
      is_buffer_pointer(target.row(0, 0)) || is_buffer_pointer(source.row(0, 0));
  return submit_parts(queue, extent, target.is_flat(extent) && source.is_flat(extent),
                      has_buffer && has_gaps, [&](std::size_t y, std::size_t z, std::size_t rows) {
                        return has_buffer
                                   ? submit_bytes(queue, target.row(y, z), source.row(y, z),
                                                  width * rows, {})
                                   : submit_rows(queue, target.row(y, z), target.pitch,
                                                 source.row(y, z), source.pitch, width, rows, {});
                      });
}

sycl::event copy_described(sycl::queue &queue, const memcpy_parameter &copy) {
  check_direction(copy.direction);
  device_at(copy.to.dev_id);
  device_at(copy.from.dev_id);
  const experimental::CopyEnd to = resolve(copy.to);
  const experimental::CopyEnd from = resolve(copy.from);
  sycl::range<3> extent(width_of(copy), copy.size[1], copy.size[2]);
  if (to.array != nullptr || from.array != nullptr)
    return experimental::copy_region(queue, to, from, extent);
  for (const memcpy_parameter::data_wrapper *end : {&copy.to, &copy.from})
    if (end->image != nullptr)
      extent = end->image->fit(resolve(*end).position, extent);
  return copy_box(queue, to.memory, to.position, from.memory, from.position, extent);
}

sycl::event copy_matrix(sycl::queue &queue, void *to, const void *from, std::int64_t to_stride,
                        std::int64_t from_stride, std::int64_t rows, std::int64_t columns,
                        std::int64_t element_size) {
  if (std::min({to_stride, from_stride, rows, columns, element_size}) < 0)
    refuse(text("cannot copy a matrix of ", rows, " by ", columns, " elements of ", element_size,
                " bytes with leading dimensions ", to_stride, " and ", from_stride,
                ": none may be negative"));
  if (to == from && to_stride == from_stride)
    return {};
  const auto bytes = [&](std::int64_t count) { return saturating_product(count, element_size); };
  return copy_rows(queue, to, bytes(to_stride), from, bytes(from_stride), bytes(rows), columns);
}

template <typename T>
sycl::event fill_box(sycl::queue &queue, const pitched_data &to, T pattern,
                     const sycl::range<3> &extent) {
  if (is_empty(extent))
    return {};
  const std::size_t width = extent[0];
  const std::size_t row_bytes = saturating_product(width, sizeof(T));
  check_pitch(fill_target, to.get_pitch(), row_bytes);
  const Box target(fill_target, queue, to, {}, {row_bytes, extent[1], extent[2]});
  if (target.pitch % sizeof(T) != 0)
    refuse(text("a pitch of ", target.pitch, " bytes is no multiple of the ", sizeof(T),
                " bytes that a fill repeats"));
  const std::size_t stride = target.pitch / sizeof(T);
  return submit_parts(
      queue, extent, target.is_flat(extent), stride != width && is_buffer_pointer(target.row(0, 0)),
      [&](std::size_t y, std::size_t z, std::size_t rows) {
        return rows == 1 || stride == width
                   ? fill_elements(queue, target.row(y, z), pattern, width * rows)
                   : queue.ext_oneapi_fill2d(target.row(y, z), stride, pattern, width, rows);
      });
}

template sycl::event fill_box(sycl::queue &, const pitched_data &, std::uint8_t,
                              const sycl::range<3> &);
template sycl::event fill_box(sycl::queue &, const pitched_data &, std::uint16_t,
                              const sycl::range<3> &);
template sycl::event fill_box(sycl::queue &, const pitched_data &, std::uint32_t,
                              const sycl::range<3> &);

} // namespace scythe::compat
