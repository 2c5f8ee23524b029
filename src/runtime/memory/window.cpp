#include "runtime/memory/window.hpp"

#include "runtime/errors.hpp"
#include "runtime/sizes.hpp"

namespace scythe::runtime {
namespace {

std::size_t offset_of(const Window &window, std::size_t row, std::size_t plane) {
  const auto &[x, y, z] = window.offset;
  return (((z + plane) * window.extent[1] + y + row) * window.extent[0] + x) * window.element_size;
}

/// The bytes of a window, from its first on.
struct Stretches {
  std::size_t bytes;
  backend::Rows rows;

  std::size_t offset_of(std::size_t byte) const {
    return rows.offset_of(byte / bytes) + byte % bytes;
  }
};

/// As few as there can be. The window is not empty.
Stretches stretches_of(const Window &window) {
  if (is_contiguous(window))
    return {bytes_in(window), {}};
  const auto &[columns, rows, planes] = window.size;
  const std::size_t row_bytes = columns * window.element_size;
  const std::size_t row_pitch = window.extent[0] * window.element_size;
  const std::size_t plane_pitch = window.extent[1] * row_pitch;
  if (rows == 1 || row_bytes == row_pitch)
    return {rows * row_bytes, {planes, 1, plane_pitch}};
  if (planes == 1 || rows == window.extent[1])
    return {row_bytes, {rows * planes, 1, row_pitch}};
  return {row_bytes, {rows, planes, row_pitch, plane_pitch}};
}

/// The same stretches without gaps.
Stretches side_by_side(Stretches model) {
  model.rows.row_pitch = model.bytes;
  model.rows.plane_pitch = model.bytes * model.rows.per_plane;
  return model;
}

} // namespace

void check_bounds(const Window &window, const char *what) {
  for (std::size_t axis = 0; axis < 3; ++axis)
    if (window.offset[axis] > window.extent[axis] ||
        window.size[axis] > window.extent[axis] - window.offset[axis])
      fail(errc::invalid, what, " of range ", show(window.size, window.dimensions), " at offset ",
           show(window.offset, window.dimensions), " does not fit in a buffer of range ",
           show(window.extent, window.dimensions));
}

std::size_t bytes_in(const Window &window) {
  return saturating_product(window.size, window.element_size);
}

bool is_contiguous(const Window &window) {
  const auto &[columns, rows, planes] = window.size;
  return bytes_in(window) == 0 ||
         offset_of(window, rows - 1, planes - 1) - offset_of(window, 0, 0) ==
             (rows * planes - 1) * columns * window.element_size;
}

Region region_of(const Window &window) {
  return bytes_in(window) == 0 ? Region() : Region{offset_of(window, 0, 0), bytes_in(window)};
}

Window packed(const Window &window) {
  return {window.size, window.size, {}, window.element_size, window.dimensions};
}

Action copy_between(void *destination, const Window &to, const void *source, const Window &from) {
  const std::size_t total = bytes_in(from);
  if (total == 0)
    return {};
  std::byte *room = static_cast<std::byte *>(destination) + offset_of(to, 0, 0);
  const std::byte *start = static_cast<const std::byte *>(source) + offset_of(from, 0, 0);

  Stretches out = stretches_of(to);
  Stretches in = stretches_of(from);
  if (in.rows.count() == 1 && out.bytes >= total)
    return Copy{room, start, total};
  if (out.rows.count() == 1)
    out = side_by_side(in);
  else if (in.rows.count() == 1 && total == bytes_in(to))
    in = side_by_side(out);
  if (in.bytes == out.bytes && in.rows.per_plane == out.rows.per_plane &&
      in.rows.planes == out.rows.planes)
    return Copy{room, start, in.bytes, out.rows, in.rows};

  std::vector<Copy> copies;
  for (std::size_t done = 0; done < total; done += copies.back().bytes)
    copies.push_back({room + out.offset_of(done), start + in.offset_of(done),
                      std::min(in.bytes - done % in.bytes, out.bytes - done % out.bytes)});
  return copies;
}

Action fill_of(void *destination, const Window &window) {
  if (bytes_in(window) == 0)
    return {};
  const auto [bytes, rows] = stretches_of(window);
  return Fill{static_cast<std::byte *>(destination) + offset_of(window, 0, 0),
              bytes / window.element_size, rows};
}

} // namespace scythe::runtime
