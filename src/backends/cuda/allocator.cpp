#include "backends/cuda/allocator.hpp"

#include <unistd.h>

namespace scythe::backend::cuda {
namespace {

constexpr std::size_t driver_alignment = 256;

void *allocate_from_driver(MemoryKind kind, std::size_t bytes) {
  void *host = nullptr;
  Address device = 0;
  const Result result =
      kind == MemoryKind::host
          ? driver().allocate_host(&host, bytes, host_memory_portable | host_memory_mapped)
      : kind == MemoryKind::shared
          ? driver().allocate_managed(&device, bytes, managed_memory_global)
          : driver().allocate_device(&device, bytes);
  if (result == Result::out_of_memory)
    return nullptr;
  check(result, "allocate memory");
  return kind == MemoryKind::host ? host : reinterpret_cast<void *>(device);
}

} // namespace

/// The driver grants any amount of managed memory, and may hang when too much of it is used.
bool Allocator::can_fit(MemoryKind kind, std::size_t bytes) const {
  if (kind == MemoryKind::host)
    return bytes / sysconf(_SC_PAGESIZE) < static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES));
  if (kind == MemoryKind::device)
    return bytes <= device_bytes_;
  std::size_t free = 0;
  std::size_t total = 0;
  check(driver().memory_info(&free, &total), "allocate memory");
  // Managed pages count as free until the GPU touches them.
  return bytes <= free && managed_bytes_ + bytes <= total;
}

void *Allocator::allocate(MemoryKind kind, std::size_t bytes, std::size_t alignment) {
  context_.enter();
  const bool is_padded = alignment > driver_alignment;
  if (is_padded && __builtin_add_overflow(bytes, alignment, &bytes))
    return nullptr;
  const std::lock_guard lock(mutex_);
  void *start = can_fit(kind, bytes) ? allocate_from_driver(kind, bytes) : nullptr;
  if (!start)
    return nullptr;
  if (kind == MemoryKind::shared)
    managed_bytes_ += bytes;
  if (!is_padded)
    return start;
  void *aligned = static_cast<std::byte *>(start) + (-to_address(start) & (alignment - 1));
  padded_.emplace(aligned, Block{start, bytes});
  return aligned;
}

void Allocator::deallocate(MemoryKind kind, void *address, std::size_t bytes) noexcept {
  Block block{address, bytes};
  {
    const std::lock_guard lock(mutex_);
    if (auto padded = padded_.extract(address))
      block = padded.mapped();
    if (kind == MemoryKind::shared)
      managed_bytes_ -= block.bytes;
  }
  if (context_.enter_to_release())
    check_release(kind == MemoryKind::host ? driver().free_host(block.start)
                                           : driver().free_device(to_address(block.start)),
                  "free memory");
}

} // namespace scythe::backend::cuda
