#include "backends/cpu/threads/chunks.hpp"

#include "backends/cpu/threads/pool.hpp"

namespace scythe::backend::cpu {

void Chunks::reset(std::uint64_t count, unsigned threads) {
  constexpr std::uint64_t least_chunks_per_share = 8;
  threads_ = threads;
  leaders_seat_ = Pool::seat_of_this_thread();
  largest_ = divide_up(count, least_chunks_per_share * threads);
  const std::uint64_t each = count / threads;
  const std::uint64_t spare = count % threads;
  std::uint64_t start = 0;
  for (unsigned index = 0; index < threads; ++index) {
    shares_[index].next.store(start, std::memory_order_relaxed);
    start += each + (index < spare ? 1 : 0);
    shares_[index].end = start;
  }
}

/// The leader changes places with whoever has the first seat.
unsigned Chunks::own_share() const {
  const unsigned seat = Pool::seat_of_this_thread();
  if (seat == leaders_seat_)
    return 0;
  return (seat == 0 ? leaders_seat_ : seat) % threads_;
}

} // namespace scythe::backend::cpu
