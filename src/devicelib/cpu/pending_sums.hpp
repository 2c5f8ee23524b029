// Atomic additions that a thread has put off, so that many to one address become one.
#pragma once

#include <cstdint>

namespace scythe::cpu {

/// A direct-mapped cache. A slot's sum is added to memory when another address needs the slot.
template <typename T> struct PendingSums {
  static constexpr unsigned slot_count = 1024;

  void clear();
  void add(T *address, T amount);
  void settle();

  T *addresses[slot_count];
  T sums[slot_count];
  std::uint16_t used_slots[slot_count];
  unsigned used_count;
};

} // namespace scythe::cpu
