// How texels are stored and sampled, for every kind of image. The numbers are DPC++'s.
#pragma once

#include <sycl/detail/config.hpp>

SCYTHE_BEGIN_SYCL

enum class image_channel_order : unsigned {
  a,
  r,
  rx,
  rg,
  rgx,
  ra,
  rgb,
  rgbx,
  rgba,
  argb,
  bgra,
  intensity,
  luminance,
  abgr,
  ext_oneapi_srgba,
};

enum class image_channel_type : unsigned {
  snorm_int8,
  snorm_int16,
  unorm_int8,
  unorm_int16,
  unorm_short_565,
  unorm_short_555,
  unorm_int_101010,
  signed_int8,
  signed_int16,
  signed_int32,
  unsigned_int8,
  unsigned_int16,
  unsigned_int32,
  fp16,
  fp32,
};

enum class addressing_mode : unsigned {
  none = 0x1130,
  clamp_to_edge,
  /// What lies outside the image has the border's colour.
  clamp,
  repeat,
  mirrored_repeat,
  ext_oneapi_clamp_to_border = clamp,
};

enum class filtering_mode : unsigned { nearest = 0x1140, linear };

enum class coordinate_normalization_mode : unsigned { unnormalized, normalized };

SCYTHE_END_SYCL
