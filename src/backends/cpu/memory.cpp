#include "backends/cpu/memory.hpp"

#include "backends/cpu/limits.hpp"
#include "backends/cpu/sanitiser.hpp"
#include "support/host_memory.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <cstdint>

namespace scythe::backend::cpu {
namespace {

/// That of the largest `vec`.
constexpr std::size_t least_alignment = 128;

/// A sanitiser knows the bounds only of what comes from the heap.
bool belongs_on_heap(std::size_t bytes) {
  return bytes < huge_page_bytes || has_address_sanitiser();
}

void *allocate_from_heap(std::size_t bytes, std::size_t alignment) {
  void *address = nullptr;
  return posix_memalign(&address, std::max(alignment, sizeof address), bytes) == 0 ? address
                                                                                   : nullptr;
}

/// Arrays that all start on a huge page would compete for the same cache sets at every index.
std::size_t next_cache_colour(std::size_t alignment) {
  constexpr std::size_t colours = 32;
  constexpr std::size_t step = page_bytes + 5 * least_alignment;
  static std::atomic<std::size_t> count;
  return count.fetch_add(1, std::memory_order_relaxed) % colours * step / alignment * alignment;
}

/// The mapping starts at the huge page boundary at or below the address returned.
void *map_huge_pages(std::size_t bytes, std::size_t alignment) {
  const std::size_t offset = next_cache_colour(alignment);
  const std::size_t length = round_up(offset + bytes, page_bytes);
  std::byte *start = map_aligned(length, std::max(alignment, huge_page_bytes),
                                 PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS);
  if (start == nullptr)
    return nullptr;
  madvise(start, length, MADV_HUGEPAGE);
  return start + offset;
}

} // namespace

std::byte *map_aligned(std::size_t bytes, std::size_t alignment, int protection, int flags) {
  void *mapping = mmap(nullptr, bytes + alignment, protection, flags, -1, 0);
  if (mapping == MAP_FAILED)
    return nullptr;

  const auto address = reinterpret_cast<std::uintptr_t>(mapping);
  const std::size_t lead = round_up(address, alignment) - address;
  std::byte *start = static_cast<std::byte *>(mapping) + lead;
  if (lead != 0)
    munmap(mapping, lead);
  munmap(start + bytes, alignment - lead);
  return start;
}

void *allocate_array(std::size_t bytes, std::size_t alignment) {
  if (exceeds_host_memory(bytes) || exceeds_host_memory(alignment))
    return nullptr;
  alignment = std::max(alignment, least_alignment);
  return belongs_on_heap(bytes) ? allocate_from_heap(bytes, alignment)
                                : map_huge_pages(bytes, alignment);
}

void free_array(void *address, std::size_t bytes) {
  if (belongs_on_heap(bytes))
    return std::free(address);
  const std::size_t offset = reinterpret_cast<std::uintptr_t>(address) % huge_page_bytes;
  munmap(static_cast<std::byte *>(address) - offset, offset + bytes);
}

std::byte *Buffer::reserve(std::size_t bytes, std::size_t alignment) {
  if (bytes > capacity_ || alignment > alignment_) {
    void *larger = allocate_from_heap(std::max<std::size_t>(bytes, 1), alignment);
    if (larger == nullptr)
      throw std::bad_alloc();
    data_.reset(static_cast<std::byte *>(larger));
    capacity_ = bytes;
    alignment_ = alignment;
  }
  return data();
}

} // namespace scythe::backend::cpu
