// What a ray has hit: the point, its normal, and its colour from a mipmapped bindless texture.
#pragma once

#include "arrays.hpp"

namespace tracer {

struct Surface {
  Vec3 position;
  /// The triangle's own, and the smoothed one. Both face the ray.
  Vec3 flat_normal, normal;
  Vec3 colour;
  bool is_inside;

  /// Far enough from the surface that a ray which leaves to that side does not hit it again.
  Vec3 beside(float side) const {
    return position + flat_normal * (side * 2e-5F * (1 + largest(max(position, -position))));
  }
};

/// A handle is just a number in memory, and may differ from one work-item to the next.
inline Vec3 read_texture(std::uint64_t handle, sycl::float2 where, float level) {
  namespace images = sycl::ext::oneapi::experimental;
  const auto texel =
      images::sample_mipmap<sycl::float4>(images::sampled_image_handle(handle), where, level);
  return {texel.x(), texel.y(), texel.z()};
}

/// `footprint` is the width that is seen, in sides of a square with twice the triangle's area.
inline Vec3 texture_colour(const Material &material, const Face &face, Hit hit, float footprint) {
  const Vec2 edge1{face.uvs[1].x - face.uvs[0].x, face.uvs[1].y - face.uvs[0].y};
  const Vec2 edge2{face.uvs[2].x - face.uvs[0].x, face.uvs[2].y - face.uvs[0].y};
  const sycl::float2 where(face.uvs[0].x + edge1.x * hit.u + edge2.x * hit.v,
                           face.uvs[0].y + edge1.y * hit.u + edge2.y * hit.v);
  const float texels = footprint * material.texture_side *
                       std::sqrt(std::fabs(edge1.x * edge2.y - edge1.y * edge2.x));
  return read_texture(material.texture, where, std::log2(max(texels, 1)));
}

inline Surface surface_at(const Arrays &arrays, const Path &path, const Material &material) {
  const Hit hit = path.hit;
  const Triangle &triangle = arrays.triangles[hit.triangle];
  const Face &face = arrays.faces[hit.triangle];

  Surface surface;
  surface.position = triangle.corner + triangle.edge1 * hit.u + triangle.edge2 * hit.v;
  const Vec3 area = cross(triangle.edge1, triangle.edge2);
  surface.is_inside = dot(area, path.direction) > 0;
  const float side = surface.is_inside ? -1 : 1;
  surface.flat_normal = normalize(area) * side;

  const Vec3 smooth = normalize(face.normals[0] * (1 - hit.u - hit.v) + face.normals[1] * hit.u +
                                face.normals[2] * hit.v) *
                      side;
  surface.normal = dot(smooth, path.direction) < 0 ? smooth : surface.flat_normal;

  surface.colour = material.colour;
  if (material.texture != 0) {
    const float slant = max(-dot(surface.flat_normal, path.direction), 0.001F);
    const float width = path.width + path.spread * hit.distance;
    surface.colour = surface.colour *
                     texture_colour(material, face, hit, width / std::sqrt(slant * length(area)));
  }
  return surface;
}

} // namespace tracer
