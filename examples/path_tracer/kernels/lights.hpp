// The sky, and area lights: triangles that glow on both sides.
#pragma once

#include "surface.hpp"

namespace tracer {

inline Vec3 sky_colour(const Sky &sky, Vec3 direction) {
  if (sky.texture == 0)
    return grey(sky.brightness);
  const float scale = 0.49F / (1 + std::fabs(direction.y));
  return read_texture(sky.texture, {0.5F + scale * direction.x, 0.5F + scale * direction.z}, 0) *
         sky.brightness;
}

/// Points are chosen in proportion to their brightness. This is the density of the direction to
/// one.
inline float light_density(const Lighting &lighting, Vec3 emission, float distance, float cosine) {
  return mean(emission) / lighting.total_power * square(distance) / max(std::fabs(cosine), 1e-6F);
}

struct LightSample {
  Vec3 direction, emission;
  float distance, density;
};

inline LightSample sample_light(const Arrays &arrays, const Lighting &lighting, Vec3 from,
                                Vec2 random) {
  int chosen = 0;
  for (int left = lighting.light_count; left > 1; left -= left / 2)
    chosen += arrays.lights[chosen + left / 2 - 1].share <= random.x ? left / 2 : 0;
  const Light light = arrays.lights[chosen];
  const float before = chosen > 0 ? arrays.lights[chosen - 1].share : 0;

  const Triangle &triangle = arrays.triangles[light.triangle];
  const float out = std::sqrt((random.x - before) / (light.share - before));
  const Vec3 offset = triangle.corner + mix(triangle.edge1, triangle.edge2, random.y) * out - from;
  const float distance = length(offset);
  const Vec3 direction = offset / distance;
  const Vec3 emission = arrays.materials[arrays.faces[light.triangle].material].emission;
  const float cosine = dot(direction, normalize(cross(triangle.edge1, triangle.edge2)));
  return {direction, emission, distance, light_density(lighting, emission, distance, cosine)};
}

/// A path can reach a light by aiming at it, or by chance. This is the share of one of those ways.
inline float share_of(float density, float other_density) {
  return 1 / (1 + square(other_density / density));
}

} // namespace tracer
