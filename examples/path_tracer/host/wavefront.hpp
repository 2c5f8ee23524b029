#pragma once

#include "device.hpp"
#include "options.hpp"
#include "scene.hpp"

#include <functional>

namespace tracer {

struct Rendering {
  /// The mean light of each pixel, and the same as 8-bit sRGB.
  std::vector<Vec3> light;
  std::vector<std::uint8_t> picture;
  std::uint64_t rays = 0;
};

/// The scene must have been uploaded. `progress` is told what share of the work is done.
Rendering render(Device &device, const View &view, const Lighting &lighting, const Options &options,
                 const std::function<void(double)> &progress);

} // namespace tracer
