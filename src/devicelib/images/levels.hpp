// Sampling a mipmap at a known level.
#pragma once

#include "devicelib/images/quick_filter.hpp"

namespace scythe::images {

// Both take `level` as asked for, and apply the sampler's limits.

Texel sample_level_exactly(const ImageDescription *image, int dimensions, float x, float y, float z,
                           uint32_t layer, int level);

template <int Dimensions, int Channels>
void sample_levels(const ImageDescription &image, const ImagePoint &point, uint32_t layer,
                   int level, Texel &value) {
  QuickFilter<Dimensions, Channels> filter(image.levels[0].format.type, image.sampler,
                                           image.shortcuts);
  bool is_quick = image.shortcuts.level_channels == Channels;
  if (is_quick) {
    const int allowed = allowed_level(image, level);
    const int fraction = allowed & (whole - 1);
#pragma GCC unroll 1
    for (int step = 0; step < 2; ++step) {
      const int total = step == 0 ? whole - fraction : fraction;
      if (total == 0)
        continue;
      const ImageView &view = image.levels[(allowed >> 8) + step];
      if (is_wide_enough(view, image.shortcuts))
        filter.add(view, point, layer, total);
      else
        is_quick = false;
    }
    is_quick &= filter.finish(value);
  }
  if (!is_quick)
    value = sample_level_exactly(&image, Dimensions, point.along[0], point.along[1], point.along[2],
                                 layer, level);
}

} // namespace scythe::images
