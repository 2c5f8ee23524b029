#include "runtime/images/copy.hpp"

#include "runtime/images/usm_texels.hpp"
#include "runtime/memory/address_ranges.hpp"
#include "runtime/sizes.hpp"

namespace scythe::runtime {
namespace {

using Side = backend::ImageCopy::Side;

std::size_t saturating_sum(std::size_t one, std::size_t other) {
  return one > SIZE_MAX - other ? SIZE_MAX : one + other;
}

std::size_t bytes_of(std::size_t texels, const ImageShape &shape) {
  return saturating_product({texels, shape.format.bytes(), 1});
}

/// Along an axis that an image lacks, a size of 0 means the one texel that there is.
Texels region_of(Texels size, const ImageShape &from, const ImageShape &to) {
  for (const ImageShape *shape : {&from, &to}) {
    if (shape->size[1] == 0)
      size[1] = std::max<std::size_t>(size[1], 1);
    if (shape->size[2] == 0 && shape->layers == 0)
      size[2] = std::max<std::size_t>(size[2], 1);
  }
  return size;
}

bool is_empty(const Texels &size) { return std::ranges::count(size, 0) != 0; }

void check_region(const Texels &origin, const Texels &size, const Texels &extent,
                  const char *role) {
  for (std::size_t axis = 0; axis < 3; ++axis)
    if (extent[axis] != 0 && saturating_sum(origin[axis], size[axis]) > extent[axis])
      refuse("a region of ", show_texels(size), " texels at {", origin[0], ", ", origin[1], ", ",
             origin[2], "} does not fit in the ", role, ", which has ", show_texels(extent));
}

Side side_in_image(const CopyEnd &end, const Texels &size, bool is_whole, const char *role,
                   const Device &device) {
  const backend::ImagePart part = find_image_memory(std::get<image_mem_handle>(end.memory), device);
  const ImageShape actual = part.shape();
  if (actual.levels > 1)
    refuse("the ", role, " is a whole mipmap; choose a level with get_mip_level_mem_handle");
  if (end.shape.format.bytes() != actual.format.bytes() || (is_whole && size != actual.extent()))
    refuse("the ", role, " is described as a ", show(end.shape), ", but holds a ", show(actual));
  // Intel's dpct ends a copy by bytes with an empty one, in the row after the last.
  if (!is_empty(size))
    check_region(end.origin, size, actual.extent(), role);
  const auto [x, y, z] = end.origin;
  return {part.memory, part.level.value_or(0), {x, y, z + part.layer.value_or(0)}};
}

Side side_in_rows(const CopyEnd &end, const Texels &size, const char *role, const Device &device) {
  const auto &[start, given_pitch, extent] = std::get<TexelRows>(end.memory);
  const auto [x, y, z] = end.origin;
  if (start == nullptr)
    refuse("the ", role, " is null; did its allocation fail?");
  check_region(end.origin, size, extent, role);

  const std::size_t row_bytes = bytes_of(saturating_sum(x, size[0]), end.shape);
  const std::size_t rows = extent[1] != 0 ? extent[1] : saturating_sum(y, size[1]);
  const std::size_t slices = saturating_sum(z, size[2]);
  const bool is_one_row = rows == 1 && slices == 1;
  const std::size_t pitch = is_one_row ? row_bytes : given_pitch;
  if (pitch < row_bytes)
    refuse("the ", role, " has a pitch of ", pitch, " bytes, but its rows take ", row_bytes);
  if (saturating_product({pitch, rows, slices}) > PTRDIFF_MAX)
    refuse("the ", role, " has ", rows, " rows at a pitch of ", pitch,
           ", which no memory could hold");
  if (pitch % end.shape.format.bytes() != 0)
    refuse("the ", role, " has a pitch of ", pitch, " bytes, which splits a texel of ",
           end.shape.format.bytes());

  const backend::Rows layout{size[1], size[2], pitch, pitch * rows};
  const std::size_t first_row = z * layout.plane_pitch + y * pitch;
  if (const std::optional<Allocation> around = find_allocation(start))
    check_within(*around, start, first_row + layout.offset_of(layout.count() - 1) + row_bytes, role,
                 device);
  auto *address = static_cast<std::byte *>(const_cast<void *>(start));
  return {.address = address + first_row + bytes_of(x, end.shape), .rows = layout};
}

bool overlaps(const backend::ImageCopy &copy) {
  const auto &[to, from, size, texel_bytes] = copy;
  for (std::size_t axis = 0; axis < 3; ++axis)
    if (const auto [low, high] = std::minmax(to.origin[axis], from.origin[axis]);
        high - low >= size[axis])
      return false;
  return to.memory == from.memory && to.level == from.level;
}

/// The higher, the more surely it is the device's side of a copy.
int nearness_to_device(const void *address) {
  if (const std::optional<Allocation> around = find_allocation(address))
    return around->kind == backend::MemoryKind::device   ? 3
           : around->kind == backend::MemoryKind::shared ? 2
                                                         : 1;
  return find_mapping(address) ? 3 : 0;
}

} // namespace

CopyEnd in_image(image_mem_handle memory, const image_descriptor &image, Texels origin) {
  return {memory, shape_of(image), origin};
}

CopyEnd in_pitched(const void *address, std::size_t pitch, const image_descriptor &image,
                   Texels origin) {
  const ImageShape shape = shape_of(image);
  if (pitch == 0 && shape.dimensions() == 1)
    pitch = bytes_of(image.width, shape);
  return {TexelRows{address, pitch, shape.extent()}, shape, origin};
}

CopyEnd in_packed(const void *address, const image_descriptor &image) {
  return in_pitched(address, bytes_of(image.width, shape_of(image)), image);
}

CopyEnd in_packed(const void *address, Texels size, const image_descriptor &image, Texels origin) {
  const ImageShape shape = shape_of(image);
  // Programs give anything for a last size, on which the layout does not depend.
  const Texels extent{size[1] == 0 ? 0 : size[0], size[1], size[2] == 1 ? 0 : size[2]};
  return {TexelRows{address, bytes_of(size[0], shape), extent}, shape, origin};
}

bool is_towards_device(const void *from, const void *to, const image_descriptor &image,
                       std::size_t pitch) {
  const int gain = nearness_to_device(to) - nearness_to_device(from);
  const ImageShape shape = shape_of(image);
  if (gain == 0 && shape.dimensions() > 1 && pitch != bytes_of(image.width, shape))
    refuse("both ends of this copy are the same kind of memory, so it is unclear which has the "
           "pitch; use the form of ext_oneapi_copy that takes a pitch for each");
  return gain >= 0;
}

Action copy_texels(const CopyEnd &from, const CopyEnd &to, std::optional<Texels> size,
                   const Device &device) {
  check_format(from.shape.format);
  check_format(to.shape.format);
  const std::size_t texel_bytes = from.shape.format.bytes();
  if (texel_bytes != to.shape.format.bytes() || (!size && from.shape.extent() != to.shape.extent()))
    refuse("cannot copy from a ", show(from.shape), " to a ", show(to.shape),
           size ? ": their texels differ in size" : ": they differ in size");

  const Texels region = size ? region_of(*size, from.shape, to.shape) : from.shape.extent();
  const auto side_of = [&](const CopyEnd &end, const char *role) {
    if (std::holds_alternative<image_mem_handle>(end.memory))
      return side_in_image(end, region, !size, role, device);
    return is_empty(region) ? Side() : side_in_rows(end, region, role, device);
  };
  const backend::ImageCopy copy{side_of(to, "destination of a copy"),
                                side_of(from, "source of a copy"), region, texel_bytes};
  if (is_empty(region))
    return {};
  if (!copy.to.memory && !copy.from.memory)
    return Copy{copy.to.address, copy.from.address, region[0] * texel_bytes, copy.to.rows,
                copy.from.rows};
  if (overlaps(copy))
    refuse("the two regions of a copy within one image overlap; go through a second image");
  return images_of(device).copy(copy);
}

} // namespace scythe::runtime
