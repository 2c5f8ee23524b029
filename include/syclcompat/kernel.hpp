// Kernel attributes, and kernel libraries that are loaded at run time.
#pragma once

#include <scythe/compat/kernel.hpp>
#include <syclcompat/device.hpp>

namespace syclcompat {
#include <scythe/compat/names/kernel.inc>
} // namespace syclcompat
