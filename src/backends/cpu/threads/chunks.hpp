#pragma once

#include "backends/cpu/limits.hpp"

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <vector>

namespace scythe::backend::cpu {

/// Hands out the numbers below a count. Each thread starts on a share of its own, which is the same
/// from one launch to the next and so is still in its cache, and then helps with the others.
///
/// The leader always takes the lowest numbers that are left. So a work-group may wait for an
/// earlier one, however few of the other threads turn up.
class Chunks {
public:
  explicit Chunks(unsigned max_threads) : shares_(max_threads) {}

  /// Makes the calling thread the leader, which must go on to call `for_each`.
  void reset(std::uint64_t count, unsigned threads);

  /// Calls `body(first, last)` for each chunk that this thread gets.
  template <typename Body> void for_each(Body body) {
    const unsigned own = own_share();
    for (unsigned index = own; index < threads_; ++index)
      use_up(shares_[index], body);
    for (unsigned index = 0; index < own; ++index)
      use_up(shares_[index], body);
  }

private:
  struct alignas(cache_line_bytes) Share {
    std::atomic<std::uint64_t> next{0};
    std::uint64_t end = 0;
  };

  unsigned own_share() const;

  /// Chunks shrink towards the end, so that threads end together.
  template <typename Body> void use_up(Share &share, Body &body) const {
    std::uint64_t first = share.next.load(std::memory_order_relaxed);
    while (first < share.end) {
      const std::uint64_t left = share.end - first;
      const std::uint64_t last =
          first + (threads_ == 1 ? left : std::min(divide_up(left, 2), largest_));
      if (share.next.compare_exchange_weak(first, last, std::memory_order_relaxed)) {
        body(first, last);
        first = last;
      }
    }
  }

  std::vector<Share> shares_;
  unsigned threads_ = 1;
  unsigned leaders_seat_ = 0;
  std::uint64_t largest_ = 0;
};

} // namespace scythe::backend::cpu
