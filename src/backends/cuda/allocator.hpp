#pragma once

#include "backends/cuda/context.hpp"

#include <unordered_map>

namespace scythe::backend::cuda {

/// The three kinds of memory, at any alignment.
class Allocator {
public:
  Allocator(Context &context, std::uint64_t device_bytes)
      : context_(context), device_bytes_(device_bytes) {}

  /// Returns null if the request cannot be met.
  void *allocate(MemoryKind kind, std::size_t bytes, std::size_t alignment);
  void deallocate(MemoryKind kind, void *address, std::size_t bytes) noexcept;

private:
  struct Block {
    void *start;
    std::size_t bytes;
  };

  bool can_fit(MemoryKind kind, std::size_t bytes) const;

  Context &context_;
  std::uint64_t device_bytes_;
  std::mutex mutex_;
  std::uint64_t managed_bytes_ = 0;
  /// By the address that we gave out, where that needed more alignment than the driver promises.
  std::unordered_map<void *, Block> padded_;
};

} // namespace scythe::backend::cuda
