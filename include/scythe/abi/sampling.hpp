// The software sampler's entries for bindless images. They follow the rules of those in image.hpp.
#pragma once

#include <scythe/abi/image.hpp>

namespace scythe::abi {
inline namespace images_v1 {

struct ImagePoint {
  float along[3];
};

#pragma GCC visibility push(default)

/// Slower forms of `read_texel<4>` and `write_texel<4>`, which add only a call to a kernel.
void read_rare_texel(const ImageView &image, int x, int y, int z, Texel &value) noexcept;
void write_rare_texel(const ImageView &image, int x, int y, int z, const Texel &value) noexcept;

/// Samples the most detailed level that the sampler allows.
template <int Dimensions, int Channels>
void sample_top(const ImageDescription &image, const ImagePoint &point, std::uint32_t layer,
                Texel &value) noexcept;

template <int Dimensions, int Channels>
void sample_level(const ImageDescription &image, const ImagePoint &point, std::uint32_t layer,
                  float level, Texel &value) noexcept;

template <int Dimensions, int Channels>
void sample_gradients(const ImageDescription &image, const ImagePoint &point, const ImagePoint &dx,
                      const ImagePoint &dy, Texel &value) noexcept;

template <int Channels>
void sample_cube(const ImageDescription &image, const ImagePoint &direction, Texel &value) noexcept;

/// One channel of the four texels around `point`: (x0, y1), (x1, y1), (x1, y0) and (x0, y0).
void gather_texels(const ImageDescription &image, const ImagePoint &point, std::uint32_t channel,
                   Texel &value) noexcept;

#pragma GCC visibility pop

} // namespace images_v1
} // namespace scythe::abi
