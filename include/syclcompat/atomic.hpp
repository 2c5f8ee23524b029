// CUDA's atomic functions.
#pragma once

#include <scythe/compat/intrinsics/atomics.hpp>
#include <syclcompat/traits.hpp>

namespace syclcompat {
#include <scythe/compat/names/atomics.inc>
} // namespace syclcompat
