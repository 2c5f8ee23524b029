// The limits of images. They are those of every NVIDIA GPU that we support, and hold on all
// devices, so that a program which works on one works on the others.
#pragma once

#include "runtime/backend_images.hpp"

namespace scythe::image_limits {

/// By the number of dimensions, less one.
inline constexpr backend::Texels size[] = {{131072}, {131072, 65536}, {16384, 16384, 16384}};
/// For mipmaps, arrays, cube maps and gather images.
inline constexpr std::size_t special_side = 32768;
/// For an unsampled handle to image memory of one dimension.
inline constexpr std::size_t unsampled_width = 32768;
inline constexpr std::size_t layers = 2048;
inline constexpr unsigned anisotropy = 16;

// Images that alias USM
inline constexpr backend::Texels usm_size[] = {{1 << 28}, {131072, 65000}};
/// A longer row ignores its sampler, as in CUDA: it gives the nearest texel, and zero outside.
inline constexpr std::size_t filtered_usm_width = usm_size[1][0];
inline constexpr std::size_t pitch = 2097120;
inline constexpr std::size_t pitch_alignment = 32;
inline constexpr std::size_t address_alignment = 512;

} // namespace scythe::image_limits
