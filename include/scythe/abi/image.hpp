// Images as kernels see them: plain descriptions, and the handles that stand for those.
//
// Compiled kernels read these layouts. Any change needs a new inline namespace and a new
// `image_version`, and may only add to the end of what a handle points to.
#pragma once

#include <cstddef>
#include <cstdint>

namespace scythe::abi {
inline namespace images_v1 {

inline constexpr std::uint32_t image_version = 1;

/// In the order of `sycl::image_channel_type`. The three packed types hold red in their highest
/// field and count as three channels. `srgb8` is `unorm8` with its first three channels encoded.
enum class ChannelType : std::uint8_t {
  snorm8,
  snorm16,
  unorm8,
  unorm16,
  unorm565,
  unorm555,
  unorm101010,
  int8,
  int16,
  int32,
  uint8,
  uint16,
  uint32,
  float16,
  float32,
  srgb8,
};

constexpr bool is_integer(ChannelType type) {
  return type >= ChannelType::int8 && type <= ChannelType::uint32;
}

constexpr bool is_packed(ChannelType type) {
  return type >= ChannelType::unorm565 && type <= ChannelType::unorm101010;
}

/// The size of one channel, or of a whole packed texel.
constexpr std::uint32_t element_bytes(ChannelType type) {
  // A hexadecimal digit for each type, from the last to the first.
  return 0x1424'2142'1422'2121U >> static_cast<unsigned>(type) * 4 & 0xf;
}

struct TexelFormat {
  ChannelType type;
  /// From 1 to 4, in the order in which they are stored.
  std::uint8_t channels;

  constexpr std::uint32_t bytes() const {
    return element_bytes(type) * (is_packed(type) ? 1 : channels);
  }
};

/// A texel's value. Each word is an integer extended to 32 bits for the integer types, and the bits
/// of a `float` for the others. A channel that the image lacks reads zero, alpha included.
struct Texel {
  std::uint32_t words[4];
};

/// One level of an image, in linear memory. The address and both pitches are multiples of the
/// texel's size, or of its element's if it has three channels.
struct ImageView {
  void *texels;
  /// In bytes.
  std::uint64_t row_pitch;
  std::uint64_t slice_pitch;
  /// Each is from 1 to 2^30. Layers count as depth, a 1D array's too, and a cube has six.
  std::uint32_t width;
  std::uint32_t height;
  std::uint32_t depth;
  TexelFormat format;
};

/// SYCL's `clamp` is `border`, which is zero in every channel. Without
/// normalised coordinates, `repeat` and `mirror` act as `edge`.
enum class Addressing : std::uint8_t { edge, border, repeat, mirror };

/// Integer types are never filtered, whatever this says.
struct Sampler {
  Addressing addressing[3] = {};
  /// A mipmap or a cube always has it set.
  bool is_normalised = false;
  bool blends_texels = false;
  /// Only a mipmap may have it set.
  bool blends_levels = false;
  bool is_seamless = false;
  /// From `exact_textures()`.
  bool is_exact = false;
  /// Any values will do: the sampler limits them to the levels that exist.
  float min_level = 0;
  float max_level = 0;
  /// From 1 to 16.
  std::uint32_t max_anisotropy = 1;
};

inline constexpr std::uint32_t max_image_levels = 18;

/// What `prepare_description` works out once, so that kernels need not at every sample.
struct Shortcuts {
  /// The number of channels in a read that can take the sampler's usual path, or zero: for the top
  /// level, and for any level that is not too narrow.
  std::uint8_t top_channels = 0;
  std::uint8_t level_channels = 0;
  /// The logarithm of a texel's size.
  std::uint8_t texel_shift = 0;
};

/// What a handle points to, in memory that its device can read. Kernels read only the levels that
/// exist, so the rest need no storage. Unsampled handles use the first level and nothing else.
struct alignas(64) ImageDescription {
  std::uint32_t version = image_version;
  std::uint32_t level_count = 1;
  Sampler sampler;
  Shortcuts shortcuts = {};
  ImageView levels[max_image_levels] = {};
};

// A handle is one of three things. Kernels ignore its spare bits, which the runtime may use.
//
//   device      handle                     bits
//   ---------   ------------------------   ---------------------------------------------------
//   NVIDIA      sampled                    0-31 a texture object, 32-62 spare, `linear_texture_bit`
//   NVIDIA      unsampled, of an array     `surface_handle`, 51-62 spare
//   otherwise                              the address of an `ImageDescription`, 0-5 spare
//
// A texture object reads integer types as integers, has `edge` on the axes that it lacks, and
// leaves CUDA's optimisation of trilinear filtering off.

/// Marks a texture over a linear resource, which takes other instructions and cannot filter.
inline constexpr std::uint64_t linear_texture_bit = std::uint64_t{1} << 63;

inline constexpr unsigned surface_spare_shift = 51;
inline constexpr unsigned surface_spare_bits = 12;

/// For a view of one layer of a layered array, `layer` is its number. Otherwise it is -1.
constexpr std::uint64_t surface_handle(std::uint32_t object, TexelFormat format, int layer = -1) {
  return std::uint64_t{1} << 63 | std::uint64_t{format.channels} << 48 |
         static_cast<std::uint64_t>(format.type) << 44 |
         static_cast<std::uint64_t>(layer + 1) << 32 | object;
}

constexpr bool is_surface(std::uint64_t handle) { return handle >> 63 != 0; }

constexpr TexelFormat surface_format(std::uint64_t handle) {
  return {static_cast<ChannelType>(handle >> 44 & 0xf),
          static_cast<std::uint8_t>(handle >> 48 & 7)};
}

constexpr int surface_layer(std::uint64_t handle) {
  return static_cast<int>(handle >> 32 & 0xfff) - 1;
}

inline const ImageDescription &description_of(std::uint64_t handle) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return *reinterpret_cast<const ImageDescription *>(handle & ~(alignof(ImageDescription) - 1));
}

#pragma GCC visibility push(default)

/// Whether `SCYTHE_EXACT_TEXTURES` is 1. For the host alone.
bool exact_textures() noexcept;

/// The last step in making a description. For the host alone.
void prepare_description(ImageDescription &image) noexcept;

// The software sampler, for every device and for the host. The device library and the runtime
// define these for `Channels` of 1, 2 and 4: the number of words that the caller wants or gives,
// whatever the image has. The descriptions may be anywhere, in a kernel's closure for one.

/// Reads zeros outside the image. `z` is the slice or the layer.
template <int Channels>
void read_texel(const ImageView &image, int x, int y, int z, Texel &value) noexcept;

/// Does nothing outside the image. It rounds to nearest even and saturates, integers too. Channels
/// that `value` lacks become zero.
template <int Channels>
void write_texel(const ImageView &image, int x, int y, int z, const Texel &value) noexcept;

/// `Dimensions` is from 1 to 3, and coordinates beyond it are ignored. `layer` is limited to the
/// last one, and ignored in 3D.
template <int Dimensions, int Channels>
void sample_view(const ImageView &image, const Sampler &sampler, float x, float y, float z,
                 std::uint32_t layer, Texel &value) noexcept;

#pragma GCC visibility pop

} // namespace images_v1
} // namespace scythe::abi
