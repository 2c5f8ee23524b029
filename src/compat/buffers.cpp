#include <scythe/compat/buffers.hpp>

#include "text.hpp"

#include <atomic>
#include <map>
#include <mutex>
#include <sys/mman.h>

namespace scythe::compat {
namespace {

using Place = std::pair<buffer_t, std::size_t>;

struct Buffers {
  std::mutex mutex;
  std::map<std::uintptr_t, buffer_t> by_address;
};

Buffers &buffers() {
  static auto *const immortal = new Buffers;
  return *immortal;
}

/// Spares programs without buffers the lock.
std::atomic<bool> any_made = false;

/// A pointer just past the end counts as inside, so one more byte is reserved.
std::size_t reserved_for(std::size_t bytes) { return bytes + 1; }

std::optional<Place> find(const void *pointer) {
  if (!any_made)
    return std::nullopt;
  const auto address = reinterpret_cast<std::uintptr_t>(pointer);
  const std::lock_guard lock(buffers().mutex);
  const auto after = buffers().by_address.upper_bound(address);
  if (after == buffers().by_address.begin())
    return std::nullopt;
  const auto &[start, buffer] = *std::prev(after);
  if (address - start >= reserved_for(buffer.size()))
    return std::nullopt;
  return Place(buffer, address - start);
}

} // namespace

void *allocate_buffer(std::size_t bytes) {
  if (bytes == 0 || bytes > PTRDIFF_MAX)
    return nullptr;
  buffer_t buffer{sycl::range<1>(bytes)};
  void *address = mmap(nullptr, reserved_for(bytes), PROT_NONE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (address == MAP_FAILED)
    return nullptr;
  any_made = true;
  const std::lock_guard lock(buffers().mutex);
  buffers().by_address.emplace(reinterpret_cast<std::uintptr_t>(address), std::move(buffer));
  return address;
}

bool release_buffer(const void *pointer) {
  // This copy is the last, and waits for the buffer's commands when the lock is free again.
  const std::optional<Place> place = find(pointer);
  if (!place)
    return false;
  if (place->second != 0)
    refuse(text("cannot free ", pointer, ": it is ", place->second, " bytes into an allocation"));
  const std::lock_guard lock(buffers().mutex);
  if (buffers().by_address.erase(reinterpret_cast<std::uintptr_t>(pointer)) != 0)
    munmap(const_cast<void *>(pointer), reserved_for(place->first.size()));
  return true;
}

bool is_buffer_pointer(const void *pointer) { return find(pointer).has_value(); }

Place get_buffer_and_offset(const void *pointer) {
  std::optional<Place> place = find(pointer);
  if (!place)
    refuse(text("the pointer ", pointer,
                " stands for no buffer: it was freed, or was not allocated in a file that defines "
                "DPCT_USM_LEVEL_NONE or SYCLCOMPAT_USM_LEVEL_NONE"));
  return std::move(*place);
}

std::optional<buffer_t> find_buffer_part(const void *pointer, std::size_t bytes) {
  std::optional<Place> place = find(pointer);
  if (!place)
    return std::nullopt;
  auto &[buffer, offset] = *place;
  if (bytes > buffer.size() - offset)
    refuse(text(bytes, " bytes at ", pointer, " run past the end of their allocation, which has ",
                buffer.size() - offset, " left"));
  return buffer_t(buffer, offset, bytes);
}

} // namespace scythe::compat
