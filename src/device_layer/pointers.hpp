// Tells kinds of memory apart. The rules are the same on every device, so that a mistake which a
// GPU would punish shows on the CPU too.
#pragma once

#include "device_layer/devices.hpp"

namespace scythe::layer {

/// Each is a bit, so that a caller can accept several.
enum Memory : unsigned { ordinary_memory = 1, host_allocation = 2, device_allocation = 4 };

/// Refuses bytes that are not all in one of the accepted kinds of memory, or that this device
/// cannot reach. `role` is like "the source". Returns the kind; shared USM counts as both.
unsigned check_memory(const Device &device, std::string_view role, const void *pointer,
                      std::size_t bytes, unsigned accepted);

/// Whether a kernel may be given this pointer. For a thread that has asked before, this is a few
/// instructions.
bool is_reachable(const Device &device, const void *pointer);

} // namespace scythe::layer
