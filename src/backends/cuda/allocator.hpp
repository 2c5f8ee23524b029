#pragma once

#include "backends/cuda/context.hpp"
#include "backends/cuda/slabs.hpp"

#include <scythe/abi/ptx_image.hpp>

#include <map>

namespace scythe::backend::cuda {

/// The three kinds of memory, at any alignment.
class Allocator {
public:
  Allocator(Context &context, std::uint64_t device_bytes);

  /// Returns null if the request cannot be met.
  void *allocate(MemoryKind kind, std::size_t bytes, std::size_t alignment);
  void deallocate(MemoryKind kind, void *address) noexcept;

  /// Whether the closure meets the condition of an `abi::PtxVariant`. Only what this allocator gave
  /// out can be told apart.
  bool are_apart(std::span<const abi::PtxPointer> pointers, const void *closure);

private:
  struct Allocation {
    Block block;
    /// Where the block was cut from, unless it is the driver's own.
    std::optional<Slabs::Handle> slab = {};
    /// Of the bytes that were asked for.
    Address end = 0;
  };

  /// The starts of the allocations that a pointer may belong to: one's end may be another's start.
  using Owners = std::array<Address, 2>;

  std::optional<Owners> owners_of(Address pointer) const;
  std::uint64_t capacity_of(MemoryKind kind) const;
  bool can_fit_managed(std::size_t bytes);
  std::optional<Block> obtain(MemoryKind kind, std::size_t bytes);
  std::optional<Allocation> place(MemoryKind kind, std::size_t bytes);

  Context &context_;
  std::uint64_t device_bytes_;
  std::uint64_t host_bytes_;
  std::mutex mutex_;
  std::uint64_t managed_bytes_ = 0;
  std::map<MemoryKind, Slabs> slabs_;
  /// By their starts, which may be aligned less strictly than the addresses that we gave out.
  std::map<Address, Allocation> allocations_;
  /// Working memory of `are_apart`: each pointer's owners, and whether it is written.
  std::vector<std::pair<Owners, bool>> seen_;
};

} // namespace scythe::backend::cuda
