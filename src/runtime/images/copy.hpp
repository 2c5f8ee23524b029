// Checks a copy of texels, and turns it into an action. Throws `backend::Error`.
#pragma once

#include "runtime/graph/operation.hpp"
#include "runtime/images/registry.hpp"

namespace scythe::runtime {

/// Texels in rows of any memory.
struct TexelRows {
  const void *address;
  /// In bytes. It matters only where there is a second row.
  std::size_t pitch;
  /// Zero along an axis whose end the user has not told.
  Texels extent;
};

/// One end of a copy, as the user gave it.
struct CopyEnd {
  std::variant<image_mem_handle, TexelRows> memory;
  ImageShape shape;
  Texels origin{};
};

CopyEnd in_image(image_mem_handle memory, const image_descriptor &image, Texels origin = {});
CopyEnd in_pitched(const void *address, std::size_t pitch, const image_descriptor &image,
                   Texels origin = {});
/// Rows without gaps, of the size of `image`.
CopyEnd in_packed(const void *address, const image_descriptor &image);
/// Rows without gaps, of a size of their own.
CopyEnd in_packed(const void *address, Texels size, const image_descriptor &image, Texels origin);

/// For the forms that leave the direction unsaid: whether the pitch is the destination's.
bool is_towards_device(const void *from, const void *to, const image_descriptor &image,
                       std::size_t pitch);

/// With no size, it copies the whole of two images that are alike.
Action copy_texels(const CopyEnd &from, const CopyEnd &to, std::optional<Texels> size,
                   const Device &device);

} // namespace scythe::runtime
