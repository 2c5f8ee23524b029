#include "backends/cuda/allocator.hpp"

#include <cstring>

#include <unistd.h>

namespace scythe::backend::cuda {
namespace {

constexpr std::size_t driver_alignment = 256;
/// Other libraries and processes cannot make a pool give way, so it holds one part in so many.
constexpr std::size_t pool_share = 32;
/// Until so many are live, each is a block of the driver, whose bounds CUDA's tools can see.
constexpr std::size_t many_allocations = 1024;

/// Leaves a gap, so that no pointer is both the end of one allocation and the start of the next,
/// unless that would take a few of the driver's large pages to one more.
std::size_t block_size_for(std::size_t bytes) {
  constexpr std::size_t half_page = 1 << 20;
  if (bytes != 0 && bytes % half_page == 0 && bytes < 16 * half_page)
    return bytes;
  return (bytes / driver_alignment + 1) * driver_alignment;
}

Result allocate_from_driver(MemoryKind kind, Block &block) {
  if (kind == MemoryKind::host)
    return driver().allocate_host(&block.start, block.bytes,
                                  host_memory_portable | host_memory_mapped);
  Address address = 0;
  const Result result =
      kind == MemoryKind::shared
          ? driver().allocate_managed(&address, block.bytes, managed_memory_global)
          : driver().allocate_device(&address, block.bytes);
  block.start = reinterpret_cast<void *>(address);
  return result;
}

/// Throws for any failure but a lack of memory.
bool is_granted(Result result) {
  if (result != Result::out_of_memory)
    check(result, "allocate memory");
  return result == Result::success;
}

} // namespace

Allocator::Allocator(Context &context, std::uint64_t device_bytes)
    : context_(context), device_bytes_(device_bytes),
      host_bytes_(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE)) {}

std::uint64_t Allocator::capacity_of(MemoryKind kind) const {
  return kind == MemoryKind::host ? host_bytes_ : device_bytes_;
}

/// The driver grants any amount of managed memory, and may hang when too much of it is used.
bool Allocator::can_fit_managed(std::size_t bytes) {
  const auto find_room = [&] {
    std::size_t free = 0;
    std::size_t total = 0;
    const Result result = driver().memory_info(&free, &total);
    return result == Result::success && bytes > free ? Result::out_of_memory : result;
  };
  // Managed pages count as free until the GPU touches them.
  return managed_bytes_ + bytes <= device_bytes_ && is_granted(context_.with_room(find_room));
}

std::optional<Block> Allocator::obtain(MemoryKind kind, std::size_t bytes) {
  if (Pool *pool = context_.pool_of(kind))
    if (const std::optional<Block> kept = pool->take(bytes))
      return kept;
  Block block{nullptr, bytes};
  if ((kind == MemoryKind::shared && !can_fit_managed(bytes)) ||
      !is_granted(context_.with_room([&] { return allocate_from_driver(kind, block); })))
    return std::nullopt;
  return block;
}

std::optional<Allocator::Allocation> Allocator::place(MemoryKind kind, std::size_t bytes) {
  // Shared memory moves, and takes advice, by the page.
  if (kind != MemoryKind::shared && bytes <= Slabs::largest_piece &&
      allocations_.size() >= many_allocations) {
    Slabs &slabs = slabs_[kind];
    const std::size_t piece_bytes = Slabs::piece_size_for(bytes);
    if (!slabs.has_unused(piece_bytes))
      if (const std::optional<Block> whole = obtain(kind, Slabs::slab_bytes))
        slabs.cut(*whole, piece_bytes);
    if (slabs.has_unused(piece_bytes)) {
      const auto [piece, slab] = slabs.take(piece_bytes);
      return Allocation{piece, slab};
    }
  }
  const std::optional<Block> block = obtain(kind, bytes);
  return block ? std::optional(Allocation{*block}) : std::nullopt;
}

void *Allocator::allocate(MemoryKind kind, std::size_t bytes, std::size_t alignment) {
  context_.enter();
  std::size_t needed = 0;
  if (__builtin_add_overflow(bytes, alignment > driver_alignment ? alignment : 0, &needed) ||
      needed > capacity_of(kind))
    return nullptr;
  const std::lock_guard lock(mutex_);
  std::optional<Allocation> allocation = place(kind, block_size_for(needed));
  if (!allocation)
    return nullptr;
  if (kind == MemoryKind::shared)
    managed_bytes_ += allocation->block.bytes;
  const Address start = to_address(allocation->block.start);
  void *aligned = static_cast<std::byte *>(allocation->block.start) + (-start & (alignment - 1));
  allocation->end = to_address(aligned) + bytes;
  allocations_.emplace(start, *allocation);
  return aligned;
}

void Allocator::deallocate(MemoryKind kind, void *address) noexcept {
  std::unique_lock lock(mutex_);
  const Allocation allocation =
      allocations_.extract(std::prev(allocations_.upper_bound(to_address(address)))).mapped();
  if (kind == MemoryKind::shared)
    managed_bytes_ -= allocation.block.bytes;
  const std::optional<Block> freed =
      allocation.slab ? slabs_[kind].give_back(allocation.block, *allocation.slab)
                      : allocation.block;
  lock.unlock();

  if (!freed || !context_.enter_to_release())
    return;
  if (Pool *pool = context_.pool_of(kind))
    pool->keep(*freed, capacity_of(kind) / pool_share);
  else
    return_to_driver(kind, freed->start);
}

std::optional<Allocator::Owners> Allocator::owners_of(Address pointer) const {
  const auto after = allocations_.upper_bound(pointer);
  if (after == allocations_.begin() || pointer > std::prev(after)->second.end)
    return std::nullopt;
  const auto found = std::prev(after);
  const bool ends_another =
      found != allocations_.begin() && std::prev(found)->second.end == pointer;
  return Owners{found->first, ends_another ? std::prev(found)->first : found->first};
}

bool Allocator::are_apart(std::span<const abi::PtxPointer> pointers, const void *closure) {
  const std::lock_guard lock(mutex_);
  seen_.clear();
  for (const auto [offset, is_written] : pointers) {
    Address pointer = 0;
    std::memcpy(&pointer, static_cast<const std::byte *>(closure) + offset, sizeof pointer);
    if (pointer == 0)
      continue;
    const std::optional<Owners> owners = owners_of(pointer);
    if (!owners)
      return false;
    for (const auto &[others, are_written] : seen_)
      if ((is_written || are_written) &&
          std::ranges::find_first_of(*owners, others) != owners->end())
        return false;
    seen_.emplace_back(*owners, is_written);
  }
  return true;
}

} // namespace scythe::backend::cuda
