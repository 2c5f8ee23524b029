// How the local memory of a launch is divided among its accessors.
#pragma once

#include "runtime/backend.hpp"

namespace scythe::runtime {

/// Appends room to local memory of `total` bytes, and returns its offset. A total that overflows
/// saturates, and is refused with the launch. A device that guards local memory gets a gap first.
std::size_t append_local_memory(std::size_t &total, const backend::LocalGap *&last_gap,
                                std::size_t bytes, std::size_t alignment,
                                const backend::DeviceInfo &device);

/// What counts against a device's limit, which gaps do not.
std::size_t local_bytes_in_use(const backend::Launch &launch);

} // namespace scythe::runtime
