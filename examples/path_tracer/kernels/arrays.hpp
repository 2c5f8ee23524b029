// The library's global arrays. The host binds each by name, once, and any kernel may take them.
#pragma once

#include "../shared/data.hpp"

#include <sycl/sycl.hpp>

namespace tracer {

/// What is to become of a path after shading.
enum Next : int { goes_on = 1, casts_shadow = 2 };

struct Arrays {
  const Node *nodes;
  const Triangle *triangles;
  const Face *faces;
  const Material *materials;
  const Light *lights;

  // Paths stay where they are. The kernels pass round queues of their indices.
  Path *paths;
  ShadowRay *shadow_rays;
  int *queue;
  int *sorted_queue;
  /// A `Next` for each place in `sorted_queue`.
  int *next_steps;
  int *shadow_queue;

  /// The sum of each pixel's samples.
  Vec3 *film;
};

/// A launch is rounded up to whole work-groups, so every kernel compares this with its count.
inline int index_of(sycl::nd_item<1> item) { return static_cast<int>(item.get_global_id(0)); }

} // namespace tracer
