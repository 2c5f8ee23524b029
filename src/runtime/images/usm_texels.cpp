#include "runtime/images/usm_texels.hpp"

#include "runtime/backend_facets.hpp"
#include "runtime/image_limits.hpp"
#include "runtime/images/linear.hpp"
#include "runtime/memory/address_ranges.hpp"

namespace scythe::runtime {
namespace {

std::size_t offset_in(const Allocation &around, const void *address) {
  return static_cast<const std::byte *>(address) - static_cast<const std::byte *>(around.address);
}

void check_pitch(std::size_t pitch, const ImageShape &shape, bool is_sampled) {
  const std::size_t row_bytes = shape.size[0] * shape.format.bytes();
  const std::size_t alignment = is_sampled ? image_limits::pitch_alignment : shape.format.bytes();
  if (pitch < row_bytes)
    refuse("a pitch of ", pitch, " bytes is less than a row of a ", show(shape), ", which takes ",
           row_bytes);
  if (pitch > image_limits::pitch)
    refuse("a pitch of ", pitch, " bytes exceeds the limit of ", image_limits::pitch);
  if (pitch % alignment != 0)
    refuse("a pitch of ", pitch, " bytes is no multiple of ", alignment,
           "; use pitched_alloc_device");
}

/// Virtual memory, which may span several mappings, or what the device's own API allocated.
bool is_foreign_memory(const void *start, std::size_t bytes, const Device &device) {
  if (find_mapping(start))
    return find_mapping(static_cast<const std::byte *>(start) + bytes - 1).has_value();
  backend::Interop *interop = device.driver().interop();
  return interop != nullptr && interop->bytes_from(start) >= bytes;
}

} // namespace

void check_within(const Allocation &around, const void *address, std::size_t bytes,
                  const char *role, const Device &device) {
  if (const std::size_t room = around.bytes - offset_in(around, address); bytes > room)
    refuse("the ", role, " spans ", bytes, " bytes, but its allocation ends after ", room);
  if (around.kind == backend::MemoryKind::device &&
      &around.device->platform() != &device.platform())
    refuse("the ", role, " is memory of another device, ", around.device->info().name);
}

abi::ImageView view_of_usm(void *texels, std::size_t pitch, const ImageShape &shape,
                           bool is_sampled, const Device &device) {
  check_for_usm(shape);
  const std::size_t row_bytes = shape.size[0] * shape.format.bytes();
  if (shape.dimensions() == 1)
    pitch = row_bytes;
  else
    check_pitch(pitch, shape, is_sampled);
  if (reinterpret_cast<std::uintptr_t>(texels) % shape.format.bytes() != 0)
    refuse("an image cannot start at ", texels, ", in the middle of a texel of ",
           shape.format.bytes(), " bytes");

  const std::size_t rows = shape.extent()[1];
  const std::size_t bytes = (rows - 1) * pitch + row_bytes;
  const std::optional<Allocation> around = find_allocation(texels);
  if (around)
    check_within(*around, texels, bytes, "image", device);
  else if (!is_foreign_memory(texels, bytes, device))
    refuse("the ", bytes, " bytes at ", texels,
           " are not USM, or were freed; use pitched_alloc_device or malloc_device");

  // The allocations of a device that minds are themselves aligned.
  const std::optional<Allocation> whole = around ? around : find_mapping(texels);
  const std::size_t offset =
      whole ? offset_in(*whole, texels) : reinterpret_cast<std::uintptr_t>(texels);
  if (is_sampled && offset % image_limits::address_alignment != 0)
    refuse("a sampled image must start a multiple of ", image_limits::address_alignment,
           " bytes into its allocation, and this one is ", offset % image_limits::address_alignment,
           " beyond that");
  return view_of(shape, texels, pitch, rows * pitch);
}

} // namespace scythe::runtime
