#include "backends/cuda/pool.hpp"

namespace scythe::backend::cuda {

void return_to_driver(MemoryKind kind, void *start) noexcept {
  check_release(kind == MemoryKind::host ? driver().free_host(start)
                                         : driver().free_device(to_address(start)),
                "free memory");
}

std::optional<Block> Pool::take(std::size_t bytes) {
  const std::lock_guard lock(mutex_);
  const auto found = by_size_.lower_bound(bytes);
  if (found == by_size_.end() || found->first - bytes > bytes / 8)
    return std::nullopt;
  const Block block{found->second, found->first};
  by_size_.erase(found);
  bytes_ -= block.bytes;
  return block;
}

void Pool::keep(Block block, std::size_t limit) {
  if (block.bytes > limit)
    return return_to_driver(kind_, block.start);
  const std::lock_guard lock(mutex_);
  shrink_to(limit - block.bytes);
  by_size_.emplace(block.bytes, block.start);
  bytes_ += block.bytes;
}

bool Pool::release() {
  const std::lock_guard lock(mutex_);
  const bool had_any = !by_size_.empty();
  shrink_to(0);
  return had_any;
}

void Pool::shrink_to(std::size_t bytes) {
  while (bytes_ > bytes) {
    const auto largest = by_size_.extract(std::prev(by_size_.end()));
    bytes_ -= largest.key();
    return_to_driver(kind_, largest.mapped());
  }
}

} // namespace scythe::backend::cuda
