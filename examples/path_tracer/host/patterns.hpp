// Textures from formulas.
#pragma once

#include "scene.hpp"

namespace tracer {

/// Four by four tiles of dark and light marble.
Image marble_tiles();

/// The light for which a texel of 1 stands in `sunset`.
inline constexpr float sunset_brightness = 8;
/// A `Sky`, with the sun in that direction.
Image sunset(Vec3 sun);

} // namespace tracer
