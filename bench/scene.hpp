// A small path tracer: large divergent code that SYCL, CUDA and the host's check all share.
#pragma once

#include <cmath>

#ifdef __CUDACC__
#define BENCH_SHARED __host__ __device__ inline
#else
#define BENCH_SHARED inline
#endif

namespace bench {

struct Vector {
  float x, y, z;
};

BENCH_SHARED Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
BENCH_SHARED Vector operator-(Vector a, Vector b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
BENCH_SHARED Vector operator*(Vector a, float s) { return {a.x * s, a.y * s, a.z * s}; }
BENCH_SHARED float inner(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
BENCH_SHARED Vector unit(Vector a) { return a * (1 / std::sqrt(inner(a, a))); }
BENCH_SHARED Vector reflect(Vector ray, Vector normal) {
  return ray - normal * (2 * inner(ray, normal));
}

enum class Material { matte, metal, glass, lamp };

struct Sphere {
  Vector centre;
  float radius;
  float albedo;
  Material material;
};

struct Random {
  unsigned state;

  /// In [0, 1).
  BENCH_SHARED float next() {
    state = state * 747796405U + 2891336453U;
    const unsigned word = ((state >> ((state >> 28) + 4)) ^ state) * 277803737U;
    return static_cast<float>((word ^ (word >> 22)) >> 8) / (1 << 24);
  }

  BENCH_SHARED Vector in_ball() {
    for (;;) {
      const Vector point{2 * next() - 1, 2 * next() - 1, 2 * next() - 1};
      if (inner(point, point) < 1)
        return point;
    }
  }
};

/// The index of the first sphere on the ray, or -1.
BENCH_SHARED int first_hit(const Sphere *spheres, int count, Vector origin, Vector ray,
                           float &distance) {
  constexpr float nearest = 0.01F;
  int hit = -1;
  distance = 1e30F;
  for (int index = 0; index < count; ++index) {
    const Vector offset = origin - spheres[index].centre;
    const float along = inner(offset, ray);
    const float radius = spheres[index].radius;
    const float discriminant = along * along - inner(offset, offset) + radius * radius;
    if (discriminant <= 0)
      continue;
    const float root = std::sqrt(discriminant);
    const float t = -along - root > nearest ? -along - root : -along + root;
    if (t > nearest && t < distance) {
      distance = t;
      hit = index;
    }
  }
  return hit;
}

BENCH_SHARED Vector through_glass(Vector ray, Vector normal, Random &random) {
  const bool is_inside = inner(ray, normal) > 0;
  const Vector facing = is_inside ? normal * -1 : normal;
  const float ratio = is_inside ? 1.5F : 1 / 1.5F;
  const float cosine = -inner(ray, facing);
  const float squared = 1 - ratio * ratio * (1 - cosine * cosine);
  if (squared < 0 || random.next() < 0.04F + 0.96F * std::pow(std::fabs(1 - cosine), 5.0F))
    return reflect(ray, facing);
  return ray * ratio + facing * (ratio * cosine - std::sqrt(squared));
}

BENCH_SHARED float follow(const Sphere *spheres, int count, Vector ray, Random &random) {
  Vector origin{0, 1.5F, -7};
  float strength = 1;
  for (int bounce = 0; bounce < 8; ++bounce) {
    float distance = 0;
    const int hit = first_hit(spheres, count, origin, ray, distance);
    if (hit < 0)
      return strength * (0.6F + 0.4F * ray.y);
    const Sphere &sphere = spheres[hit];
    origin = origin + ray * distance;
    const Vector normal = unit(origin - sphere.centre);
    strength *= sphere.albedo;
    switch (sphere.material) {
    case Material::matte:
      if (std::sin(3 * origin.x) * std::sin(3 * origin.z) < 0)
        strength *= 0.5F;
      ray = unit(normal + random.in_ball());
      break;
    case Material::metal:
      ray = unit(reflect(ray, normal) + random.in_ball() * 0.1F);
      if (inner(ray, normal) <= 0)
        return 0;
      break;
    case Material::glass:
      ray = unit(through_glass(ray, normal, random));
      break;
    case Material::lamp:
      return 2 * strength;
    }
  }
  return 0;
}

BENCH_SHARED float shade(const Sphere *spheres, int count, int x, int y, int side) {
  constexpr int samples = 4;
  Random random{static_cast<unsigned>(y * side + x) * 2654435761U};
  float sum = 0;
  for (int sample = 0; sample < samples; ++sample) {
    const Vector ray{(x + random.next()) / side - 0.5F, 0.3F - (y + random.next()) / side, 1};
    sum += follow(spheres, count, unit(ray), random);
  }
  return sum / samples;
}

} // namespace bench
