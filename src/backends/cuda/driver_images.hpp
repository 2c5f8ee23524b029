// The structures that the driver's functions for arrays, textures and surfaces take.
#pragma once

#include "backends/cuda/driver.hpp"

namespace scythe::backend::cuda {

enum class ArrayFormat : unsigned {
  none = 0,
  uint8 = 1,
  uint16 = 2,
  uint32 = 3,
  int8 = 8,
  int16 = 9,
  int32 = 10,
  float16 = 16,
  float32 = 32,
};

inline constexpr unsigned memory_type_array = 3;

inline constexpr unsigned array_layered = 1;
inline constexpr unsigned array_surface = 2;
inline constexpr unsigned array_cube = 4;
inline constexpr unsigned array_gather = 8;

struct ArrayDescription {
  /// Layers count as depth.
  std::array<std::size_t, 3> size;
  ArrayFormat format;
  unsigned channels;
  unsigned flags;
};

/// What a texture or a surface reads. The driver has a union, whose members all start like this.
struct Resource {
  enum class Kind : unsigned { array, mipmap, linear, pitched };

  Kind kind;
  /// The handle of an array or a mipmap, or an address.
  const void *object;
  ArrayFormat format{};
  unsigned channels = 0;
  /// In bytes if it is linear.
  std::size_t width = 0;
  std::size_t height = 0;
  std::size_t pitch = 0;
  unsigned unused[23]{};
};

enum class AddressMode : unsigned { wrap, clamp, mirror, border };

inline constexpr unsigned texture_integers = 1;
inline constexpr unsigned texture_normalised = 2;
inline constexpr unsigned texture_full_trilinear = 0x20;
inline constexpr unsigned texture_seamless = 0x40;

struct TextureDescription {
  std::array<AddressMode, 3> addressing{};
  unsigned blends_texels = 0;
  unsigned flags = 0;
  unsigned max_anisotropy = 0;
  unsigned blends_levels = 0;
  float level_bias = 0;
  float min_level = 0;
  float max_level = 0;
  float border[4]{};
  int unused[12]{};
};

/// For 1, 2 or 4 channels.
constexpr unsigned view_format(ArrayFormat format, unsigned channels) {
  using enum ArrayFormat;
  constexpr std::array order{uint8, int8, uint16, int16, uint32, int32, float16, float32};
  return 1 + 3 * (std::ranges::find(order, format) - order.begin()) + channels / 2;
}

struct ResourceView {
  unsigned format = 0;
  std::array<std::size_t, 3> size{};
  unsigned first_level = 0;
  unsigned last_level = 0;
  unsigned first_layer = 0;
  unsigned last_layer = 0;
  unsigned unused[16]{};
};

} // namespace scythe::backend::cuda
