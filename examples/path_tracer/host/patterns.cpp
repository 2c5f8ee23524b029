#include "patterns.hpp"

#include <stb/stb_perlin.h>

namespace tracer {
namespace {

/// `colour_at(u, v)` takes numbers from 0 to 1.
template <typename Function> Image paint(int side, Function colour_at) {
  Image image{side, side, {}};
  for (int y = 0; y < side; ++y)
    for (int x = 0; x < side; ++x)
      image.texels.push_back(colour_at((x + 0.5F) / side, (y + 0.5F) / side));
  return image;
}

float noise(float x, float y, float z) { return stb_perlin_fbm_noise3(x, y, z, 2.1F, 0.55F, 5); }

Vec3 sky_towards(Vec3 direction, Vec3 sun) {
  const float height = direction.y;
  const float away = length(direction - sun);
  const float warmth = std::exp(-1.5F * away);
  const Vec3 horizon = mix({0.1F, 0.07F, 0.16F}, {1.5F, 0.42F, 0.06F}, warmth);
  const Vec3 clear = mix(mix({0.012F, 0.04F, 0.14F}, {0.03F, 0.14F, 0.27F}, std::exp(-3 * height)),
                         horizon, std::exp(-13 * height)) +
                     Vec3{6, 3, 0.9F} * std::exp(-22 * away);

  // A layer of cloud overhead, whose thin edges catch the light.
  const float reach = 1 / (height + 0.1F);
  const float cloud = noise(0.75F * direction.x * reach + 3.3F, 1.1F * direction.z * reach, 4.6F);
  const Vec3 lit = mix({0.3F, 0.1F, 0.14F}, {1.9F, 0.5F, 0.13F}, warmth * std::exp(-3 * height));
  const Vec3 shaded = mix(lit, {0.045F, 0.035F, 0.08F}, clamp(2.6F * cloud - 0.15F, 0, 0.9F));
  return mix(clear, shaded, clamp(4 * cloud + 0.1F, 0, 1) * clamp(22 * height - 0.3F, 0, 1));
}

} // namespace

Image marble_tiles() {
  return paint(768, [](float u, float v) {
    const int column = static_cast<int>(4 * u);
    const int row = static_cast<int>(4 * v);
    if (min(4 * u - column, 4 * v - row) < 0.01F)
      return Vec3{0.4F, 0.25F, 0.08F};
    const float swirl = noise(5.2F * u, 5.2F * v, 1.7F * (4 * row + column));
    const float vein = std::exp(-6 * std::fabs(std::sin(10 * u + 6 * v + 4 * swirl)));
    return (column + row) % 2 == 0
               ? mix({0.008F, 0.011F, 0.018F}, {0.2F, 0.16F, 0.1F}, square(vein))
               : mix({0.56F, 0.55F, 0.53F}, {0.17F, 0.17F, 0.2F}, vein);
  });
}

Image sunset(Vec3 sun) {
  return paint(1024, [&](float u, float v) {
    const Vec3 flat = Vec3{u - 0.5F, 0, v - 0.5F} / 0.49F;
    const float radius = length(flat);
    if (radius > 1.01F)
      return grey(0);
    const Vec3 direction = normalize(flat * 2 + Vec3{0, max(1 - square(radius), 0), 0});
    return sky_towards(direction, sun) / sunset_brightness;
  });
}

} // namespace tracer
