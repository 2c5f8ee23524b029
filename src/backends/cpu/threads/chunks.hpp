#pragma once

#include "backends/cpu/limits.hpp"

#include <algorithm>
#include <atomic>
#include <cstdint>

namespace scythe::backend::cpu {

/// Hands out the numbers below a count, in rising order: a work-group that waits for an earlier
/// one can rely on its having been taken. Chunks shrink towards the end, so threads end together.
class Chunks {
public:
  void reset(std::uint64_t count, unsigned threads) {
    count_ = count;
    share_ = threads == 1 ? 1 : 2 * threads;
    largest_ = threads == 1 ? count : divide_up(count, 4 * share_);
    next_.store(0, std::memory_order_relaxed);
  }

  /// Calls `body(first, last)` for each chunk that this thread gets.
  template <typename Body> void for_each(Body body) {
    std::uint64_t first = next_.load(std::memory_order_relaxed);
    while (first < count_) {
      const std::uint64_t last = first + std::min(divide_up(count_ - first, share_), largest_);
      if (next_.compare_exchange_weak(first, last, std::memory_order_relaxed)) {
        body(first, last);
        first = last;
      }
    }
  }

private:
  alignas(cache_line_bytes) std::atomic<std::uint64_t> next_{0};
  std::uint64_t count_ = 0;
  std::uint64_t share_ = 1;
  std::uint64_t largest_ = 0;
};

} // namespace scythe::backend::cpu
