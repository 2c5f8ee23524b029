#pragma once

#include "device.hpp"
#include "scene.hpp"

namespace tracer {

/// Puts the scene in the library's arrays and in textures. Returns the rest, which is small enough
/// to be a kernel's argument.
Lighting upload(Device &device, Scene scene);

} // namespace tracer
