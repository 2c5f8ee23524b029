#pragma once

#include "backends/cuda/driver.hpp"

#include <map>
#include <mutex>
#include <optional>

namespace scythe::backend::cuda {

/// Memory as the driver gave it.
struct Block {
  void *start;
  std::size_t bytes;
};

/// In the current context.
void return_to_driver(MemoryKind kind, void *start) noexcept;

/// Freed memory of one kind, kept for the next allocation. The driver takes a hundred microseconds
/// or more over each, and frees nothing until the whole GPU is idle.
class Pool {
public:
  explicit Pool(MemoryKind kind) : kind_(kind) {}

  /// A block with at most an eighth to spare.
  std::optional<Block> take(std::size_t bytes);
  /// Returns to the driver, largest first, what would make the pool hold more than `limit` bytes.
  void keep(Block block, std::size_t limit);
  /// Returns all to the driver, and whether there was any.
  bool release();

private:
  void shrink_to(std::size_t bytes);

  MemoryKind kind_;
  std::mutex mutex_;
  std::multimap<std::size_t, void *> by_size_;
  std::size_t bytes_ = 0;
};

} // namespace scythe::backend::cuda
