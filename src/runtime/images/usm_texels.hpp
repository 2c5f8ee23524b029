// Checks of texels that lie in USM.
#pragma once

#include "runtime/images/shape.hpp"
#include "runtime/memory/usm.hpp"

namespace scythe::runtime {

/// Refuses `bytes` at `address` if they leave `around`, or if `device` cannot reach that.
/// `role` is like "source of a copy".
void check_within(const Allocation &around, const void *address, std::size_t bytes,
                  const char *role, const Device &device);

/// Refuses all that could not be an image on every device.
abi::ImageView view_of_usm(void *texels, std::size_t pitch, const ImageShape &shape,
                           bool is_sampled, const Device &device);

} // namespace scythe::runtime
