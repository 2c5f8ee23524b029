// The builtins of a device that has `Feature::texture_units`. Like the others, they never change.
#pragma once

#include <cstdint>

namespace scythe::abi {

enum class ImageShape : std::uint32_t { line, plane, volume, lines, planes, cube };

constexpr bool is_layered(ImageShape shape) {
  return shape == ImageShape::lines || shape == ImageShape::planes;
}

/// The number of coordinates, without the layer.
constexpr int coordinate_count(ImageShape shape) {
  return shape == ImageShape::cube ? 3 : static_cast<int>(shape) % 3 + 1;
}

enum class TextureRead : std::uint32_t {
  /// The coordinates are `int`s. For all others they are `float`s.
  fetch,
  sample,
  /// The level follows the coordinates.
  level,
  /// The gradient along x follows the coordinates, and then that along y.
  gradients,
  /// One channel of each of the four texels around a point of a `plane`.
  gather_red,
  gather_green,
  gather_blue,
  gather_alpha,
};

} // namespace scythe::abi

// Operands are 32-bit words: the layer if the shape has layers, and then the coordinates. `shape`,
// `how` and `bytes` are constant.
extern "C" {
#pragma GCC visibility push(default)

/// Fills four words, as those of a `Texel`. A `cube` has only `sample` and `level`.
void __scythe_read_texture(std::uint32_t object, scythe::abi::ImageShape shape,
                           scythe::abi::TextureRead how, const void *operands,
                           void *words) noexcept;

// These move a texel's `bytes` as they are: a power of two up to 16. Outside the image a load gives
// zeros and a store does nothing. A cube's faces are `planes`.
void __scythe_load_surface(std::uint32_t object, scythe::abi::ImageShape shape, std::uint32_t bytes,
                           const void *operands, void *texel) noexcept;
void __scythe_store_surface(std::uint32_t object, scythe::abi::ImageShape shape,
                            std::uint32_t bytes, const void *operands, const void *texel) noexcept;

#pragma GCC visibility pop
}
