#include "devicelib/cpu/pending_sums.hpp"

namespace scythe::cpu {

template <typename T> void PendingSums<T>::clear() {
  __builtin_memset(static_cast<void *>(addresses), 0, sizeof addresses);
  used_count = 0;
}

template <typename T> void PendingSums<T>::add(T *address, T amount) {
  // Neighbours never share a slot, and nor do the elements of a column.
  const std::uintptr_t element = reinterpret_cast<std::uintptr_t>(address) / sizeof(T);
  const unsigned slot = (element + element / slot_count) % slot_count;
  T *former = addresses[slot];
  if (former == address) {
    sums[slot] += amount;
    return;
  }
  // A locked instruction waits for its line with nothing else in flight.
  __builtin_prefetch(address, /*for writing*/ 1);
  if (former == nullptr)
    used_slots[used_count++] = slot;
  else
    __atomic_fetch_add(former, sums[slot], __ATOMIC_RELAXED);
  addresses[slot] = address;
  sums[slot] = amount;
}

template <typename T> void PendingSums<T>::settle() {
#pragma nounroll
  for (unsigned index = 0; index < used_count; ++index)
    __atomic_fetch_add(addresses[used_slots[index]], sums[used_slots[index]], __ATOMIC_RELAXED);
}

#define SCYTHE_DEFINE(T, type)                                                                     \
  void clear(PendingSums<T> &) __asm__("scythe.sums.clear." type);                                 \
  void add(PendingSums<T> &, T *, T) __asm__("scythe.sums.add." type);                             \
  void settle(PendingSums<T> &) __asm__("scythe.sums.settle." type);                               \
  [[gnu::flatten]] void clear(PendingSums<T> &sums) { sums.clear(); }                              \
  [[gnu::flatten]] void add(PendingSums<T> &sums, T *to, T amount) { sums.add(to, amount); }       \
  [[gnu::flatten]] void settle(PendingSums<T> &sums) { sums.settle(); }

SCYTHE_DEFINE(std::uint32_t, "i32")
SCYTHE_DEFINE(std::uint64_t, "i64")
SCYTHE_DEFINE(float, "f32")
SCYTHE_DEFINE(double, "f64")

} // namespace scythe::cpu
