#include "backends/level_zero/transfer.hpp"

#include <bit>

namespace scythe::backend::level_zero {
namespace {

bool is_contiguous(const Rows &rows, std::size_t bytes) {
  return (rows.per_plane == 1 || rows.row_pitch == bytes) &&
         (rows.planes == 1 || rows.plane_pitch == bytes * rows.per_plane);
}

void append_bytes(ze_command_list_handle_t list, void *to, const void *from, std::size_t bytes) {
  ze().CommandListAppendMemoryCopy(list, to, from, bytes, nullptr, 0, nullptr);
}

/// Makes `count` of something from the first, by copying all that there are so far.
void multiply(ze_command_list_handle_t list, std::size_t count, const auto &copy) {
  for (std::size_t done = 1; done < count; done *= 2) {
    ze().CommandListAppendBarrier(list, nullptr, 0, nullptr);
    copy(done, std::min(done, count - done));
  }
}

} // namespace

void append_copy(ze_command_list_handle_t list, const RowCopy &copy) {
  const auto &[destination, source, bytes, to, from] = copy;
  if (is_contiguous(to, bytes) && is_contiguous(from, bytes))
    return append_bytes(list, destination, source, bytes * to.count());

  const std::size_t largest = std::max({bytes, to.per_plane, to.planes, to.row_pitch,
                                        to.plane_pitch, from.row_pitch, from.plane_pitch});
  if (largest > UINT32_MAX) {
    for (std::size_t row = 0; row < to.count(); ++row)
      append_bytes(list, copy.destination_of(row), copy.source_of(row), bytes);
    return;
  }
  ze_copy_region_t region{};
  region.width = bytes;
  region.height = to.per_plane;
  region.depth = to.planes > 1 ? to.planes : 0;
  ze().CommandListAppendMemoryCopyRegion(
      list, destination, &region, std::max(to.row_pitch, bytes), to.plane_pitch, source, &region,
      std::max(from.row_pitch, bytes), from.plane_pitch, nullptr, 0, nullptr);
}

void append_fill(ze_command_list_handle_t list, const RowFill &fill,
                 std::size_t max_pattern_bytes) {
  auto *first = static_cast<std::byte *>(fill.destination);
  const std::size_t size = fill.pattern.size();
  const bool is_one_run = is_contiguous(fill.rows, size * fill.count);
  const std::size_t count = fill.count * (is_one_run ? fill.rows.count() : 1);
  const Rows rows = is_one_run ? Rows{} : fill.rows;

  if (std::has_single_bit(size) && size <= max_pattern_bytes) {
    ze().CommandListAppendMemoryFill(list, first, fill.pattern.data(), size, size * count, nullptr,
                                     0, nullptr);
  } else {
    append_bytes(list, first, fill.pattern.data(), size);
    multiply(list, count, [&](std::size_t done, std::size_t more) {
      append_bytes(list, first + done * size, first, more * size);
    });
  }
  multiply(list, rows.per_plane, [&](std::size_t done, std::size_t more) {
    const Rows part{more, 1, rows.row_pitch, 0};
    append_copy(list, {first + done * rows.row_pitch, first, size * count, part, part});
  });
  multiply(list, rows.planes, [&](std::size_t done, std::size_t more) {
    const Rows part{rows.per_plane, more, rows.row_pitch, rows.plane_pitch};
    append_copy(list, {first + done * rows.plane_pitch, first, size * count, part, part});
  });
}

} // namespace scythe::backend::level_zero
