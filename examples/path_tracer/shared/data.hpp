// All that the host and the kernels exchange. Scythe lays a struct out as the host's compiler does,
// on every device, so one definition serves both.
#pragma once

#include "vector.hpp"

#include <cstdint>

namespace tracer {

// The scene

struct Triangle {
  Vec3 corner, edge1, edge2;
};

/// What shading needs of a triangle. It is kept apart so that traversal reads less.
struct Face {
  Vec3 normals[3];
  Vec2 uvs[3];
  int material;
};

struct Material {
  enum Kind : int { diffuse, metal, glass };

  Kind kind = diffuse;
  /// For glass, what is left of white light after one unit of length.
  Vec3 colour = grey(0.7F);
  float roughness = 0.1F;
  /// How much clear varnish covers a diffuse surface, from 0 to 1.
  float varnish = 0;
  float refractive_index = 1.5F;
  Vec3 emission = grey(0);
  /// It multiplies the colour. A `scythe_texture`, or 0.
  std::uint64_t texture = 0;
  /// The square root of the number of its texels.
  float texture_side = 0;
};

struct Box {
  Vec3 low, high;
};

/// A node holds its children's boxes, so that one cache line decides where a ray goes next.
struct alignas(64) Node {
  Box boxes[2];
  /// A node's index, or for a leaf, the complement of `first_triangle * leaf_limit + count`.
  int children[2];
};

inline constexpr int leaf_limit = 8;
inline constexpr int max_tree_depth = 48;

struct Light {
  int triangle;
  /// The share of all power that this light and those before it have.
  float share;
};

struct Sky {
  float brightness;
  /// A disc with the zenith in the middle and the horizon at its rim, or 0 for a plain sky.
  std::uint64_t texture;
};

struct Lighting {
  Sky sky;
  int light_count;
  float total_power;
};

struct Camera {
  Vec3 position;
  /// To the middle of the plane in focus, and from there to the right and the top of the picture.
  Vec3 forward, right, up;
  float lens_radius;
  int width, height;
};

// The wavefront

/// The paths that are traced together: some samples of each of a run of pixels.
struct Batch {
  int first_pixel, pixels;
  int first_sample, samples;
  std::uint32_t seed;
};

struct Hit {
  float distance, u, v;
  /// -1 for the sky.
  int triangle;
};

struct Path {
  Vec3 origin, direction;
  Hit hit;
  /// The share of the light along this ray that reaches the camera, and what has reached it.
  Vec3 throughput, radiance;
  /// That of having chosen this direction; 0 if there was no choice.
  float density;
  /// The ray stands for a cone, which has this width at the origin and grows by `spread`.
  float width, spread;
  std::uint32_t pixel_seed, sample;
};

/// It starts at its path's origin, and gives that path `light` unless something is in the way.
struct ShadowRay {
  Vec3 direction, light;
  float distance;
};

/// How many paths go on, and how many wait for a shadow ray.
struct Counts {
  int paths, shadows;
};

} // namespace tracer
