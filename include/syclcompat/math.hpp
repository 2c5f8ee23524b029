// CUDA's maths and SIMD intrinsics, and PTX's video instructions.
#pragma once

#include <scythe/compat/maths/complex.hpp>
#include <scythe/compat/maths/video.hpp>
#include <syclcompat/traits.hpp>

namespace syclcompat {
#include <scythe/compat/names/maths.inc>
} // namespace syclcompat
