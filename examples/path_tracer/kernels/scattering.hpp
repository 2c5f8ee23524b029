// How surfaces scatter light. Each gives a direction at random, and an opaque one can also say how
// much goes in a direction that the caller chose.
#pragma once

#include "random.hpp"
#include "surface.hpp"

namespace tracer {

struct Scattering {
  Vec3 direction;
  /// What the path's throughput is multiplied by.
  Vec3 weight;
  /// 0 if there was no choice, as for a mirror.
  float density;
  /// How much wider the ray's cone becomes.
  float spread;
};

inline Vec3 reflect(Vec3 direction, Vec3 normal) {
  return direction - normal * (2 * dot(direction, normal));
}

/// Reflects or refracts, in the proportion that Fresnel's equations give.
inline Scattering scatter_in_glass(const Surface &surface, float index, const Path &path,
                                   int bounce, float random) {
  const Vec3 arrival = path.direction;
  const float ratio = surface.is_inside ? index : 1 / index;
  const float in = -dot(arrival, surface.normal);
  const float out = std::sqrt(max(1 - square(ratio) * (1 - square(in)), 0));
  const float reflected = (square((ratio * in - out) / (ratio * in + out)) +
                           square((in - ratio * out) / (in + ratio * out))) /
                          2;
  // A faint reflection that the camera sees gets more than its share of samples, and less weight.
  const float chance = max(reflected, bounce == 0 ? 0.3F : 0);
  if (random < chance)
    return {reflect(arrival, surface.normal), grey(reflected / chance), 0, 0};
  return {arrival * ratio + surface.normal * (ratio * in - out),
          grey((1 - reflected) / (1 - chance)), 0, 0};
}

/// A matt layer under a glossy one, whose facets follow the GGX distribution. Metal has only the
/// gloss, and plain paint only the matt.
class Opaque {
public:
  /// A path that is blurred already sees a rougher surface, which takes away much noise.
  Opaque(const Surface &surface, const Material &material, const Path &path)
      : normal_(surface.normal), view_(-path.direction),
        alpha_(max(square(material.roughness), clamp(path.spread, 0.002F, 0.15F))) {
    const float facing = clamp(dot(view_, normal_), 0, 1);
    const float grazing = square(square(1 - facing)) * (1 - facing);
    const bool is_metal = material.kind == Material::metal;
    gloss_ = is_metal ? mix(surface.colour, grey(1), grazing)
                      : grey(material.varnish * (0.04F + 0.96F * grazing));
    matt_ = is_metal ? grey(0) : surface.colour * (grey(1) - gloss_);
    // Gloss shows bright things sharply, so it is worth more samples than its share of the light.
    gloss_chance_ = 3 * mean(gloss_) / max(3 * mean(gloss_) + mean(matt_), 1e-6F);
  }

  bool is_black() const { return largest(gloss_ + matt_) <= 0; }

  /// `weight` is not yet divided by any density.
  Scattering towards(Vec3 direction) const {
    const float cosine = dot(direction, normal_);
    if (cosine <= 0)
      return {direction, grey(0), 0, 0};
    const Vec3 facet = normalize(view_ + direction);
    const Vec3 tilt = cross(facet, normal_);
    const float facets =
        square(alpha_) / (pi * square(square(alpha_ * dot(facet, normal_)) + dot(tilt, tilt)));
    const float glossy = facets / (2 * hiding(dot(view_, normal_)));
    const float matt = cosine / pi;
    return {direction, matt_ * matt + gloss_ * (glossy * 2 * cosine / hiding(cosine)),
            matt + (glossy - matt) * gloss_chance_, 0};
  }

  Scattering scatter(Vec2 random) const {
    const bool is_glossy = random.x < gloss_chance_;
    random.x =
        is_glossy ? random.x / gloss_chance_ : (random.x - gloss_chance_) / (1 - gloss_chance_);
    Scattering result = towards(is_glossy ? reflect(-view_, visible_facet(random))
                                          : normalize(normal_ + on_sphere(random, -0.999F)));
    result.weight = result.weight / max(result.density, 1e-10F);
    result.spread = is_glossy ? alpha_ / 2 : 0.3F;
    return result;
  }

private:
  /// Smith's masking term is twice the cosine divided by this.
  float hiding(float cosine) const {
    return cosine + std::sqrt(square(alpha_) + (1 - square(alpha_)) * square(cosine));
  }

  /// A point of the unit sphere whose height along the normal is at least `lowest`.
  Vec3 on_sphere(Vec2 random, float lowest) const {
    const float height = 1 - random.x * (1 - lowest);
    const Vec2 ring = around(random.y, std::sqrt(max(1 - square(height), 0)));
    const Vec3 tangent =
        normalize(cross(normal_, std::fabs(normal_.x) < 0.9F ? Vec3{1, 0, 0} : Vec3{0, 1, 0}));
    return tangent * ring.x + cross(normal_, tangent) * ring.y + normal_ * height;
  }

  /// By Dupuy and Benyoub's "Sampling Visible GGX Normals with Spherical Caps".
  Vec3 visible_facet(Vec2 random) const {
    const auto stretch = [&](Vec3 v) {
      return normalize(mix(normal_ * dot(v, normal_), v, alpha_));
    };
    const Vec3 view = stretch(view_);
    return stretch(view + on_sphere(random, -dot(view, normal_)));
  }

  Vec3 normal_, view_;
  float alpha_;
  Vec3 gloss_, matt_;
  float gloss_chance_;
};

} // namespace tracer
