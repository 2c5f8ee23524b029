// The last kernels: add finished paths to their pixels, and turn light into a picture.
#pragma once

#include "arrays.hpp"

namespace tracer {

/// One work-item adds up each pixel, so no atomics are needed and the sum is the same every time.
inline void expose(sycl::nd_item<1> item, const Arrays &arrays, Batch batch) {
  const int pixel = index_of(item);
  if (pixel >= batch.pixels)
    return;
  Vec3 sum = grey(0);
  for (int sample = 0; sample < batch.samples; ++sample) {
    const Vec3 radiance = arrays.paths[pixel * batch.samples + sample].radiance;
    if (std::isfinite(mean(radiance)))
      sum += radiance;
  }
  arrays.film[batch.first_pixel + pixel] += sum;
}

/// Narkowicz's fit to the ACES curve, which rolls off highlights as film does, and then sRGB's.
inline std::uint8_t tone(float light) {
  const float x = 0.8F * light;
  const float y = clamp(x * (2.51F * x + 0.03F) / (x * (2.43F * x + 0.59F) + 0.14F), 0, 1);
  const float encoded = y < 0.0031308F ? 12.92F * y : 1.055F * std::pow(y, 1 / 2.4F) - 0.055F;
  return static_cast<std::uint8_t>(std::rint(255 * encoded));
}

inline void develop(sycl::nd_item<1> item, const Arrays &arrays, int pixels, int samples,
                    std::uint8_t *picture) {
  const int pixel = index_of(item);
  if (pixel >= pixels)
    return;
  const Vec3 light = arrays.film[pixel] / samples;
  for (int channel = 0; channel < 3; ++channel)
    picture[3 * pixel + channel] = tone(light[channel]);
}

} // namespace tracer
