#include "devicelib/cpu/pending_sums.hpp"

namespace scythe::cpu {
namespace {

/// A line of a large table is slow to come and then stays, so it is fetched when its sum is begun.
/// One of a small table would be taken away again by another thread.
bool are_far_apart(const void *first, const void *second) {
  constexpr std::uintptr_t small_table_bytes = 1 << 19;
  return reinterpret_cast<std::uintptr_t>(first) - reinterpret_cast<std::uintptr_t>(second) +
             small_table_bytes >
         2 * small_table_bytes;
}

} // namespace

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
  if (former == nullptr) {
    used_slots[used_count++] = slot;
  } else {
    // A choice and no branch, which would be mispredicted for a table of about the limit.
    __builtin_prefetch(are_far_apart(address, former) ? address : sums);
    __builtin_prefetch(former, /*for writing*/ 1);
    const unsigned place = slot_count + slot % waiting_count;
    if (addresses[place] != nullptr)
      __atomic_fetch_add(addresses[place], sums[place], __ATOMIC_RELAXED);
    else
      used_slots[used_count++] = place;
    addresses[place] = former;
    sums[place] = sums[slot];
  }
  addresses[slot] = address;
  sums[slot] = amount;
}

template <typename T> void PendingSums<T>::settle() {
#pragma nounroll
  for (unsigned index = 0; index < used_count; ++index) {
    if (index + waiting_count < used_count)
      __builtin_prefetch(addresses[used_slots[index + waiting_count]], /*for writing*/ 1);
    __atomic_fetch_add(addresses[used_slots[index]], sums[used_slots[index]], __ATOMIC_RELAXED);
  }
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
