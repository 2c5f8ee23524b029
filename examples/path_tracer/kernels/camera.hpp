// The first kernel: starts a path for each sample, through a lens that gives depth of field.
#pragma once

#include "arrays.hpp"
#include "random.hpp"

namespace tracer {

inline void start_paths(sycl::nd_item<1> item, const Arrays &arrays, Camera camera, Batch batch) {
  const int index = index_of(item);
  if (index >= batch.pixels * batch.samples)
    return;

  // Neighbours share a pixel, so they go much the same way.
  const int pixel = batch.first_pixel + index / batch.samples;
  Path path{};
  path.pixel_seed = hash(hash(batch.seed) + pixel);
  path.sample = batch.first_sample + index % batch.samples;

  const Vec2 within = random_pair(path, Use::pixel);
  const int row = pixel / camera.width;
  const float x = (pixel % camera.width + within.x) / camera.width * 2 - 1;
  const float y = 1 - (row + within.y) / camera.height * 2;
  const Vec2 random = random_pair(path, Use::lens);
  const Vec2 lens = around(random.x, camera.lens_radius * std::sqrt(random.y));
  const Vec3 shift = normalize(camera.right) * lens.x + normalize(camera.up) * lens.y;

  path.origin = camera.position + shift;
  path.direction = normalize(camera.forward + camera.right * x + camera.up * y - shift);
  path.throughput = grey(1);
  path.spread = length(camera.up) / (length(camera.forward) * camera.height);
  arrays.paths[index] = path;
  arrays.queue[index] = index;
}

} // namespace tracer
