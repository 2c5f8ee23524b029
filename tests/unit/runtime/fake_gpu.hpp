// This program's table of back ends: the real CPU, fake GPUs, and a back end that fails to start.
//
// A fake GPU has memory of its own and a thread for each stream, and runs single tasks as host
// functions. It shows whether the runtime orders and moves data rightly, not that any GPU works.
#pragma once

#include <atomic>
#include <cstddef>

namespace scythe::test {

/// Totals over all fake GPUs.
struct FakeCounts {
  std::atomic<int> discoveries;
  std::atomic<int> allocations;
  std::atomic<int> kernels;
  std::atomic<int> forgotten_modules;
  std::atomic<std::size_t> bytes_copied;
  /// How many registrations the latest kernel could choose from.
  std::atomic<std::size_t> registrations_offered;
};

inline FakeCounts fake;

} // namespace scythe::test
