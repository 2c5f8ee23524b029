// The commands that copy and fill memory and images.
#include "ze_driver/command_list.hpp"
#include "ze_driver/image.hpp"

#include <bit>

namespace scythe::ze {
namespace {

using Sides = std::array<std::size_t, 3>;

/// One end of a copy. Along x everything counts bytes.
struct Box {
  std::byte *base;
  std::size_t row_pitch;
  std::size_t slice_pitch;
  Sides origin;
  Sides size;
  std::shared_ptr<Image> image{};

  std::byte *slice(std::size_t z) const {
    return base + origin[0] + origin[1] * row_pitch + (origin[2] + z) * slice_pitch;
  }

  bool overlaps(const Box &other) const {
    for (std::size_t axis = 0; axis < 3; ++axis)
      if (origin[axis] >= other.origin[axis] + other.size[axis] ||
          other.origin[axis] >= origin[axis] + size[axis])
        return false;
    return base == other.base && row_pitch == other.row_pitch && slice_pitch == other.slice_pitch;
  }
};

std::byte *bytes_at(const void *address) {
  return &required(static_cast<std::byte *>(const_cast<void *>(address)));
}

Box box_in(const void *address, const ze_copy_region_t *region, std::size_t row_pitch,
           std::size_t slice_pitch) {
  const auto [x, y, z, width, height, depth] = required(region);
  // A region of two dimensions has no depth, and its slice pitch means nothing.
  return {bytes_at(address),
          row_pitch,
          depth != 0 ? slice_pitch : 0,
          {x, y, depth != 0 ? z : 0},
          {width, height, std::max(depth, 1U)}};
}

Box box_in(ze_image_handle_t handle, const ze_image_region_t *region) {
  const auto image = find<Image>(handle);
  Box box{image->texels(), image->row_bytes(), image->slice_bytes(), {}, image->extent, image};
  if (region != nullptr) {
    box.origin = {region->originX, region->originY, region->originZ};
    box.size = {region->width, std::max(region->height, 1U), std::max(region->depth, 1U)};
  }
  for (std::size_t axis = 0; axis < 3; ++axis)
    demand(box.origin[axis] + box.size[axis] <= image->extent[axis],
           ZE_RESULT_ERROR_INVALID_ARGUMENT, "the region reaches outside the image");
  box.origin[0] *= image->texel_bytes;
  box.size[0] *= image->texel_bytes;
  return box;
}

/// Memory that faces a region of an image. A pitch of zero leaves no gaps.
Box box_like(const Box &texels, const void *address, std::size_t row_pitch,
             std::size_t slice_pitch) {
  row_pitch = row_pitch != 0 ? row_pitch : texels.size[0];
  slice_pitch = slice_pitch != 0 ? slice_pitch : row_pitch * texels.size[1];
  return {bytes_at(address), row_pitch, slice_pitch, {}, texels.size};
}

backend::Ticket copy_box(const Box &to, const Box &from, backend::Stream &stream) {
  const auto [bytes, rows, slices] = to.size;
  // A stream takes planes only if they are a whole number of rows apart.
  const auto is_regular = [&](const Box &box) {
    return box.row_pitch != 0 && box.slice_pitch % box.row_pitch == 0;
  };
  const std::size_t together = is_regular(to) && is_regular(from) ? slices : 1;
  const auto rows_of = [&](const Box &box) {
    const std::size_t pitch = rows > 1 || together > 1 ? box.row_pitch : bytes;
    return backend::Rows{rows, together, pitch, together > 1 ? box.slice_pitch : rows * pitch};
  };
  backend::Ticket last = 0;
  for (std::size_t z = 0; z < slices && bytes != 0 && rows != 0; z += together)
    last = stream.copy_rows({to.slice(z), from.slice(z), bytes, rows_of(to), rows_of(from)});
  return last;
}

void append_copy(ze_command_list_handle_t list, const Box &to, const Box &from,
                 Synchronisation synchronisation) {
  demand(to.size == from.size, ZE_RESULT_ERROR_INVALID_ARGUMENT,
         "the source and the destination differ in size");
  for (const Box *box : {&to, &from})
    demand((box->size[1] <= 1 || box->row_pitch >= box->size[0]) &&
               (box->size[2] <= 1 || box->slice_pitch >= box->row_pitch * box->size[1]),
           ZE_RESULT_ERROR_INVALID_ARGUMENT, "a pitch is less than what it must span");
  demand(!to.overlaps(from), ZE_RESULT_ERROR_OVERLAPPING_REGIONS);
  find<CommandList>(list)->append(
      {[to, from](backend::Stream &stream) { return copy_box(to, from, stream); }},
      synchronisation);
}

void copy_memory(ze_command_list_handle_t list, void *destination, const void *source,
                 std::size_t bytes, ze_event_handle_t signal, std::uint32_t count,
                 ze_event_handle_t *waits) {
  const auto copy = [to = bytes_at(destination), from = bytes_at(source),
                     bytes](backend::Stream &stream) {
    return bytes != 0 ? stream.copy(to, from, bytes) : 0;
  };
  find<CommandList>(list)->append({copy}, {signal, count, waits});
}

void copy_from_context(ze_command_list_handle_t list, void *destination,
                       ze_context_handle_t context, const void *source, std::size_t bytes,
                       ze_event_handle_t signal, std::uint32_t count, ze_event_handle_t *waits) {
  demand(&find<Context>(context)->first_device().driver ==
             &find<CommandList>(list)->device().driver,
         ZE_RESULT_ERROR_INVALID_ARGUMENT, "the source is in a context of another driver");
  copy_memory(list, destination, source, bytes, signal, count, waits);
}

void copy_region(ze_command_list_handle_t list, void *destination, const ze_copy_region_t *to,
                 std::uint32_t to_row_pitch, std::uint32_t to_slice_pitch, const void *source,
                 const ze_copy_region_t *from, std::uint32_t from_row_pitch,
                 std::uint32_t from_slice_pitch, ze_event_handle_t signal, std::uint32_t count,
                 ze_event_handle_t *waits) {
  append_copy(list, box_in(destination, to, to_row_pitch, to_slice_pitch),
              box_in(source, from, from_row_pitch, from_slice_pitch), {signal, count, waits});
}

void copy_image_region(ze_command_list_handle_t list, ze_image_handle_t destination,
                       ze_image_handle_t source, const ze_image_region_t *to_region,
                       const ze_image_region_t *from_region, ze_event_handle_t signal,
                       std::uint32_t count, ze_event_handle_t *waits) {
  const Box to = box_in(destination, to_region);
  const Box from = box_in(source, from_region);
  demand(to.image->texel_bytes == from.image->texel_bytes, ZE_RESULT_ERROR_INVALID_ARGUMENT,
         "the images differ in format");
  append_copy(list, to, from, {signal, count, waits});
}

void copy_image(ze_command_list_handle_t list, ze_image_handle_t destination,
                ze_image_handle_t source, ze_event_handle_t signal, std::uint32_t count,
                ze_event_handle_t *waits) {
  copy_image_region(list, destination, source, nullptr, nullptr, signal, count, waits);
}

void read_image_to_rows(ze_command_list_handle_t list, void *destination, ze_image_handle_t image,
                        const ze_image_region_t *region, std::uint32_t row_pitch,
                        std::uint32_t slice_pitch, ze_event_handle_t signal, std::uint32_t count,
                        ze_event_handle_t *waits) {
  const Box from = box_in(image, region);
  append_copy(list, box_like(from, destination, row_pitch, slice_pitch), from,
              {signal, count, waits});
}

void read_image(ze_command_list_handle_t list, void *destination, ze_image_handle_t image,
                const ze_image_region_t *region, ze_event_handle_t signal, std::uint32_t count,
                ze_event_handle_t *waits) {
  read_image_to_rows(list, destination, image, region, 0, 0, signal, count, waits);
}

void write_image_from_rows(ze_command_list_handle_t list, ze_image_handle_t image,
                           const void *source, const ze_image_region_t *region,
                           std::uint32_t row_pitch, std::uint32_t slice_pitch,
                           ze_event_handle_t signal, std::uint32_t count,
                           ze_event_handle_t *waits) {
  const Box to = box_in(image, region);
  append_copy(list, to, box_like(to, source, row_pitch, slice_pitch), {signal, count, waits});
}

void write_image(ze_command_list_handle_t list, ze_image_handle_t image, const void *source,
                 const ze_image_region_t *region, ze_event_handle_t signal, std::uint32_t count,
                 ze_event_handle_t *waits) {
  write_image_from_rows(list, image, source, region, 0, 0, signal, count, waits);
}

void fill_memory(ze_command_list_handle_t list, void *destination, const void *pattern,
                 std::size_t pattern_bytes, std::size_t bytes, ze_event_handle_t signal,
                 std::uint32_t count, ze_event_handle_t *waits) {
  demand(std::has_single_bit(pattern_bytes) && pattern_bytes <= max_pattern_bytes,
         ZE_RESULT_ERROR_INVALID_SIZE, "the size of a pattern must be a power of two, up to 65536");
  const auto fill = [to = bytes_at(destination), bytes,
                     kept = std::vector(bytes_at(pattern), bytes_at(pattern) + pattern_bytes)](
                        backend::Stream &stream) {
    const std::size_t whole = bytes / kept.size();
    const std::size_t rest = bytes % kept.size();
    const backend::Ticket last = whole != 0 ? stream.fill(to, kept, whole) : 0;
    return rest != 0 ? stream.copy(to + bytes - rest, kept.data(), rest) : last;
  };
  find<CommandList>(list)->append({fill}, {signal, count, waits});
}

void prefetch(ze_command_list_handle_t list, const void *address, std::size_t bytes) {
  const auto hint = [start = bytes_at(address), bytes](backend::Stream &stream) {
    return bytes != 0 ? stream.prefetch(start, bytes) : 0;
  };
  find<CommandList>(list)->append({hint}, {});
}

/// A driver is free to take no advice.
void advise(ze_command_list_handle_t list, ze_device_handle_t device, const void *address,
            std::size_t, ze_memory_advice_t) {
  find<CommandList>(list);
  find<Device>(device);
  bytes_at(address);
}

} // namespace

void fill_transfers(ze_command_list_dditable_t &table) {
  table.pfnAppendMemoryCopy = entry<copy_memory>;
  table.pfnAppendMemoryCopyFromContext = entry<copy_from_context>;
  table.pfnAppendMemoryCopyRegion = entry<copy_region>;
  table.pfnAppendMemoryFill = entry<fill_memory>;
  table.pfnAppendMemoryPrefetch = entry<prefetch>;
  table.pfnAppendMemAdvise = entry<advise>;
  table.pfnAppendImageCopy = entry<copy_image>;
  table.pfnAppendImageCopyRegion = entry<copy_image_region>;
  table.pfnAppendImageCopyToMemory = entry<read_image>;
  table.pfnAppendImageCopyToMemoryExt = entry<read_image_to_rows>;
  table.pfnAppendImageCopyFromMemory = entry<write_image>;
  table.pfnAppendImageCopyFromMemoryExt = entry<write_image_from_rows>;
}

} // namespace scythe::ze
