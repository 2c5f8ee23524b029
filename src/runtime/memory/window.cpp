#include "runtime/memory/window.hpp"

#include "runtime/errors.hpp"
#include "runtime/sizes.hpp"

namespace scythe::runtime {
namespace {

std::size_t offset_of(const Window &window, std::size_t row, std::size_t plane) {
  const auto &[x, y, z] = window.offset;
  return (((z + plane) * window.extent[1] + y + row) * window.extent[0] + x) * window.element_size;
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

std::vector<Region> regions_of(const Window &window) {
  if (bytes_in(window) == 0)
    return {};
  if (is_contiguous(window))
    return {{offset_of(window, 0, 0), bytes_in(window)}};

  std::vector<Region> regions;
  for (std::size_t plane = 0; plane < window.size[2]; ++plane) {
    for (std::size_t row = 0; row < window.size[1]; ++row) {
      const Region next{offset_of(window, row, plane), window.size[0] * window.element_size};
      if (!regions.empty() && regions.back().end() == next.offset)
        regions.back().bytes += next.bytes;
      else
        regions.push_back(next);
    }
  }
  return regions;
}

Action copy_between(void *destination, const std::vector<Region> &to, const void *source,
                    const std::vector<Region> &from) {
  std::vector<Copy> copies;
  auto next_room = to.begin();
  Region room;
  for (Region rest : from) {
    while (rest.bytes != 0) {
      if (room.bytes == 0)
        room = *next_room++;
      const std::size_t bytes = std::min(rest.bytes, room.bytes);
      copies.push_back({static_cast<std::byte *>(destination) + room.offset,
                        static_cast<const std::byte *>(source) + rest.offset, bytes});
      rest = {rest.offset + bytes, rest.bytes - bytes};
      room = {room.offset + bytes, room.bytes - bytes};
    }
  }
  return copies.empty() ? Action() : Action(std::move(copies));
}

Action fill_of(void *destination, const std::vector<Region> &regions, std::size_t pattern_bytes) {
  std::vector<Fill> fills;
  fills.reserve(regions.size());
  for (const Region &region : regions)
    fills.push_back(
        {static_cast<std::byte *>(destination) + region.offset, region.bytes / pattern_bytes});
  return fills.empty() ? Action() : Action(std::move(fills));
}

} // namespace scythe::runtime
