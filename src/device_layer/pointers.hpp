// Tells kinds of memory apart. The rules are the same on every device, so that a mistake which a
// GPU would punish shows on the CPU too.
#pragma once

#include "device_layer/devices.hpp"

#include <atomic>

namespace scythe::layer {

/// Each is a bit, so that a caller can accept several.
enum Memory : unsigned {
  ordinary_memory = SCYTHE_MEMORY_ORDINARY,
  host_allocation = SCYTHE_MEMORY_HOST,
  device_allocation = SCYTHE_MEMORY_DEVICE,
  any_memory = ordinary_memory | host_allocation | device_allocation
};

/// Refuses bytes that are not all in one of the accepted kinds of memory, or that this device
/// cannot reach. `role` is like "the source". Returns the kind; shared USM counts as both.
unsigned check_memory(const Device &device, std::string_view role, const void *pointer,
                      std::size_t bytes, unsigned accepted);

/// Whether a kernel may be given this pointer.
bool is_reachable(const Device &device, const void *pointer);

/// Pointers that were found to be reachable, so that a launch need not search for them again. It
/// takes no lock, and may forget any of them.
class KnownPointers {
public:
  bool contains(const void *pointer) const {
    return slots_[slot_of(pointer)].load(std::memory_order_relaxed) == pointer;
  }
  void add(const void *pointer) {
    slots_[slot_of(pointer)].store(pointer, std::memory_order_relaxed);
  }
  void clear() {
    for (std::atomic<const void *> &slot : slots_)
      slot.store(nullptr, std::memory_order_relaxed);
  }

private:
  static constexpr int slot_bits = 8;

  static std::size_t slot_of(const void *pointer) {
    constexpr std::uint64_t golden_ratio = 0x9e37'79b9'7f4a'7c15;
    return reinterpret_cast<std::uintptr_t>(pointer) * golden_ratio >> (64 - slot_bits);
  }

  std::atomic<const void *> slots_[1 << slot_bits]{};
};

} // namespace scythe::layer
