// One bounce of every path: collect the light that it met, aim a shadow ray, and choose a way on.
#pragma once

#include "lights.hpp"
#include "scattering.hpp"

namespace tracer {

/// Rare bright paths would take very many samples to even out, so they are dimmed.
inline Vec3 tamed(Vec3 light, int bounce) {
  constexpr float limit = 3;
  return bounce > 1 ? light * (limit / max(largest(light), limit)) : light;
}

inline Vec3 emitted(const Lighting &lighting, const Path &path, const Surface &surface,
                    Vec3 emission) {
  if (path.density == 0 || mean(emission) <= 0)
    return emission;
  const float cosine = dot(surface.flat_normal, path.direction);
  return emission *
         share_of(path.density, light_density(lighting, emission, path.hit.distance, cosine));
}

inline ShadowRay aim_at_light(const Arrays &arrays, const Lighting &lighting, const Path &path,
                              const Surface &surface, const Opaque &opaque, int bounce) {
  const LightSample light =
      sample_light(arrays, lighting, surface.beside(1), random_pair(path, Use::light, bounce));
  const Scattering scattering = opaque.towards(light.direction);
  const float share = share_of(light.density, scattering.density) / light.density;
  return {light.direction,
          tamed(path.throughput * scattering.weight * light.emission * share, bounce + 1),
          light.distance * 0.999F};
}

/// Ends dim paths at random, and brightens the others to make up for them.
inline bool survives(Path &path, int bounce) {
  const float chance = bounce < 2 ? 1 : min(2 * largest(path.throughput), bounce < 12 ? 1 : 0.8F);
  path.throughput = path.throughput / chance;
  return largest(path.throughput) > 0 && random_pair(path, Use::survival, bounce).x < chance;
}

/// Returns a `Next`.
inline int bounce_off(const Arrays &arrays, const Lighting &lighting, int bounce, Path &path,
                      ShadowRay &shadow_ray) {
  const Material &material = arrays.materials[arrays.faces[path.hit.triangle].material];
  const Surface surface = surface_at(arrays, path, material);
  path.radiance +=
      tamed(path.throughput * emitted(lighting, path, surface, material.emission), bounce);

  int next = 0;
  Scattering scattering;
  float side = 1;
  const Vec2 random = random_pair(path, Use::direction, bounce);
  if (material.kind == Material::glass) {
    scattering = scatter_in_glass(surface, material.refractive_index, path, bounce, random.x);
    side = dot(scattering.direction, surface.flat_normal) < 0 ? -1 : 1;
    if (surface.is_inside) {
      const auto left = [&](float share) { return std::exp(std::log(share) * path.hit.distance); };
      scattering.weight = scattering.weight * Vec3{left(surface.colour.x), left(surface.colour.y),
                                                   left(surface.colour.z)};
    }
  } else {
    const Opaque opaque(surface, material, path);
    if (opaque.is_black())
      return 0;
    if (lighting.light_count > 0) {
      const ShadowRay ray = aim_at_light(arrays, lighting, path, surface, opaque, bounce);
      shadow_ray = ray;
      next = largest(ray.light) > 0 ? casts_shadow : 0;
    }
    scattering = opaque.scatter(random);
  }

  path.origin = surface.beside(side);
  path.direction = scattering.direction;
  path.throughput = path.throughput * scattering.weight;
  path.density = scattering.density;
  path.width += path.spread * path.hit.distance;
  path.spread += scattering.spread;
  return next | (survives(path, bounce) ? goes_on : 0);
}

inline void shade(sycl::nd_item<1> item, const Arrays &arrays, int count, Lighting lighting,
                  int bounce) {
  if (index_of(item) >= count)
    return;
  const int index = arrays.sorted_queue[index_of(item)];
  Path &path = arrays.paths[index];
  int next = 0;
  if (path.hit.triangle < 0)
    path.radiance += path.throughput * sky_colour(lighting.sky, path.direction);
  else
    next = bounce_off(arrays, lighting, bounce, path, arrays.shadow_rays[index]);
  arrays.next_steps[index_of(item)] = next;
}

} // namespace tracer
