// How a bindless image is sampled.
#pragma once

#include <sycl/image_enums.hpp>

SCYTHE_BEGIN_SYCL
namespace detail {

/// A parameter that takes one mode for every axis, or an array of three.
struct AddressingByAxis {
  constexpr AddressingByAxis(addressing_mode all) : x(all), y(all), z(all) {}
  constexpr AddressingByAxis(const addressing_mode *each) : x(each[0]), y(each[1]), z(each[2]) {}

  addressing_mode x, y, z;
};

} // namespace detail

namespace ext::oneapi::experimental {

enum class cubemap_filtering_mode : unsigned { disjointed, seamless };

struct bindless_image_sampler {
  bindless_image_sampler() = default;

  bindless_image_sampler(sycl::detail::AddressingByAxis modes, coordinate_normalization_mode scale,
                         filtering_mode filter,
                         cubemap_filtering_mode seams = cubemap_filtering_mode::disjointed)
      : addressing{modes.x, modes.y, modes.z}, coordinate(scale), filtering(filter),
        cubemap_filtering(seams) {}

  bindless_image_sampler(sycl::detail::AddressingByAxis modes, coordinate_normalization_mode scale,
                         filtering_mode filter, filtering_mode level_filter, float min_level,
                         float max_level, float anisotropy)
      : addressing{modes.x, modes.y, modes.z}, coordinate(scale), filtering(filter),
        mipmap_filtering(level_filter), min_mipmap_level_clamp(min_level),
        max_mipmap_level_clamp(max_level), max_anisotropy(anisotropy) {}

  addressing_mode addressing[3] = {addressing_mode::none, addressing_mode::none,
                                   addressing_mode::none};
  coordinate_normalization_mode coordinate = coordinate_normalization_mode::unnormalized;
  filtering_mode filtering = filtering_mode::nearest;
  filtering_mode mipmap_filtering = filtering_mode::nearest;
  cubemap_filtering_mode cubemap_filtering = cubemap_filtering_mode::disjointed;
  float min_mipmap_level_clamp = 0;
  float max_mipmap_level_clamp = 0;
  float max_anisotropy = 0;
};

} // namespace ext::oneapi::experimental
SCYTHE_END_SYCL
