// Atomic additions that a thread has put off, so that many to one address become one.
#pragma once

#include <cstdint>

namespace scythe::cpu {

/// A direct-mapped cache. A sum whose slot is needed waits a little longer, while its line is
/// fetched: a locked instruction would wait for the line with nothing else in flight.
template <typename T> struct PendingSums {
  static constexpr unsigned slot_count = 1024;
  static constexpr unsigned waiting_count = 16;

  void clear();
  void add(T *address, T amount);
  void settle();

  /// The slots, and then the sums that wait.
  T *addresses[slot_count + waiting_count];
  T sums[slot_count + waiting_count];
  std::uint16_t used_slots[slot_count + waiting_count];
  unsigned used_count;
};

} // namespace scythe::cpu
