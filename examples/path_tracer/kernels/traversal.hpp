// Walks the tree of boxes: one kernel finds what each ray hits first, and one tests shadows.
// It is ordinary C++, with a stack and loops that end when they like.
#pragma once

#include "arrays.hpp"

namespace tracer {

inline constexpr float far_away = 1e30F;

struct Ray {
  Ray(Vec3 origin, Vec3 direction)
      : origin(origin), direction(direction),
        scale{reciprocal(direction.x), reciprocal(direction.y), reciprocal(direction.z)} {}

  static float reciprocal(float x) { return 1 / (std::fabs(x) > 1e-20F ? x : 1e-20F); }

  /// Where it enters, or `far_away` if that is not before the limit.
  float enter(const Box &box, float limit) const {
    const Vec3 low = (box.low - origin) * scale;
    const Vec3 high = (box.high - origin) * scale;
    const float in = max(largest(min(low, high)), 0);
    return in <= min(smallest(max(low, high)), limit) ? in : far_away;
  }

  /// Möller and Trumbore's test. It changes `nearest` if this triangle is nearer.
  void meet(const Triangle &triangle, int index, Hit &nearest) const {
    const Vec3 offset = origin - triangle.corner;
    const Vec3 p = cross(direction, triangle.edge2);
    const Vec3 q = cross(offset, triangle.edge1);
    const float inverse = 1 / dot(triangle.edge1, p);
    const Hit hit{dot(triangle.edge2, q) * inverse, dot(offset, p) * inverse,
                  dot(direction, q) * inverse, index};
    if (min(min(hit.u, hit.v), min(1 - hit.u - hit.v, hit.distance)) >= 0 &&
        hit.distance < nearest.distance)
      nearest = hit;
  }

  Vec3 origin, direction, scale;
};

/// Each turn of the loop tests at most one node and one triangle. With no loop inside it, a ray
/// never waits long for the others that share its vector or warp.
template <bool AnyWillDo> Hit trace(const Arrays &arrays, const Ray &ray, float limit) {
  constexpr int empty_leaf = ~0;
  Hit nearest{limit, 0, 0, -1};
  int stack[max_tree_depth];
  int depth = 0;
  for (int at = 0;;) {
    if (at >= 0) {
      const Node node = arrays.nodes[at];
      const float left = ray.enter(node.boxes[0], nearest.distance);
      const float right = ray.enter(node.boxes[1], nearest.distance);
      // The nearer child goes first, because a hit there may rule out the other.
      const auto [first, second] = node.children;
      at = min(left, right) == far_away ? empty_leaf : right < left ? second : first;
      if (max(left, right) < far_away)
        stack[depth++] = right < left ? first : second;
    }
    if (at < 0 && ~at % leaf_limit != 0) {
      // The leaf loses its last triangle.
      ++at;
      const int index = ~at / leaf_limit + ~at % leaf_limit;
      ray.meet(arrays.triangles[index], index, nearest);
    }
    if (at < 0 && ~at % leaf_limit == 0) {
      if (depth == 0 || (AnyWillDo && nearest.triangle >= 0))
        return nearest;
      at = stack[--depth];
    }
  }
}

inline void find_hits(sycl::nd_item<1> item, const Arrays &arrays, int count) {
  if (index_of(item) >= count)
    return;
  Path &path = arrays.paths[arrays.queue[index_of(item)]];
  path.hit = trace<false>(arrays, {path.origin, path.direction}, far_away);
}

inline void test_shadows(sycl::nd_item<1> item, const Arrays &arrays, int count) {
  if (index_of(item) >= count)
    return;
  const int index = arrays.shadow_queue[index_of(item)];
  Path &path = arrays.paths[index];
  const ShadowRay &ray = arrays.shadow_rays[index];
  if (trace<true>(arrays, {path.origin, ray.direction}, ray.distance).triangle < 0)
    path.radiance += ray.light;
}

} // namespace tracer
