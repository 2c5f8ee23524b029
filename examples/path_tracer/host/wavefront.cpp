// The heart of a wavefront tracer. No kernel follows a path from start to end: many paths take one
// step together, in a small kernel, and the host decides which step comes next.
#include "wavefront.hpp"

#include <algorithm>

namespace tracer {
namespace {

constexpr int max_bounces = 40;

Camera camera_for(const View &view, int width, int height) {
  const Vec3 forward = view.target - view.position;
  const Vec3 right = normalize(cross(forward, {0, 1, 0}));
  const Vec3 up = normalize(cross(right, forward));
  const float pixel = view.half_height / std::min(width, height);
  return {view.position, forward, right * (pixel * width), up * (pixel * height), view.lens_radius,
          width,         height};
}

/// Enough to fill a GPU several times over, and few enough to stay in a CPU's caches.
int paths_at_once(const scythe_device_info &device) {
  const std::uint64_t resident =
      std::uint64_t{device.multiprocessors} * std::max(device.threads_per_multiprocessor, 512U);
  return std::clamp<std::uint64_t>(std::min(16 * resident, device.memory_bytes / 1024), 1 << 10,
                                   1 << 23);
}

/// Returns how many rays it traced.
std::uint64_t trace_batch(Device &device, const Camera &camera, const Lighting &lighting,
                          const Batch &batch, Counts *counts) {
  std::uint64_t rays = 0;
  int paths = batch.pixels * batch.samples;
  device.launch("start_paths", paths, camera, batch);
  for (int bounce = 0; bounce < max_bounces && paths > 0; ++bounce) {
    device.launch("find_hits", paths, paths);
    device.launch("sort_paths", paths, paths);
    device.launch("shade", paths, paths, lighting, bounce);
    device.fill(counts, {}, 1);
    device.launch("compact_paths", paths, paths, counts);

    const Counts left = device.download(counts, 1)[0];
    device.launch("test_shadows", left.shadows, left.shadows);
    rays += paths + left.shadows;
    paths = left.paths;
  }
  device.launch("expose", batch.pixels, batch);
  return rays;
}

} // namespace

Rendering render(Device &device, const View &view, const Lighting &lighting, const Options &options,
                 const std::function<void(double)> &progress) {
  const Camera camera = camera_for(view, options.width, options.height);
  const int pixels = options.width * options.height;
  const int capacity =
      std::min<std::int64_t>(paths_at_once(device.info()), std::int64_t{pixels} * options.samples);
  device.make_array<Path>("paths", capacity);
  device.make_array<ShadowRay>("shadow_rays", capacity);
  for (const char *name : {"queue", "sorted_queue", "next_steps", "shadow_queue"})
    device.make_array<int>(name, capacity);
  auto *counts = device.allocate<Counts>(1);
  auto *film = device.make_array<Vec3>("film", pixels);
  device.fill(film, grey(0), pixels);

  Rendering rendering;
  double done = 0;
  Batch batch{};
  batch.seed = options.seed;
  for (; batch.first_sample < options.samples; batch.first_sample += batch.samples) {
    batch.samples = std::min(options.samples - batch.first_sample, 64);
    for (batch.first_pixel = 0; batch.first_pixel < pixels; batch.first_pixel += batch.pixels) {
      batch.pixels = std::min(pixels - batch.first_pixel, capacity / batch.samples);
      rendering.rays += trace_batch(device, camera, lighting, batch, counts);
      done += batch.pixels * batch.samples;
      progress(done / pixels / options.samples);
    }
  }

  auto *picture = device.allocate<std::uint8_t>(3 * pixels);
  device.launch("develop", pixels, pixels, options.samples, picture);
  rendering.picture = device.download(picture, 3 * pixels);
  rendering.light = device.download(film, pixels);
  for (Vec3 &sum : rendering.light)
    sum = sum / options.samples;
  return rendering;
}

} // namespace tracer
