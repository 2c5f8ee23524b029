#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>

namespace scythe::backend::cpu {

/// An anonymous `mmap` of whole pages, at a multiple of `alignment`. Null if that fails.
std::byte *map_aligned(std::size_t bytes, std::size_t alignment, int protection, int flags);

/// Memory for a user's array, or null. `alignment` is a power of two.
void *allocate_array(std::size_t bytes, std::size_t alignment);
void free_array(void *address, std::size_t bytes);

/// Uninitialised bytes that are allocated again only when they must grow.
class Buffer {
public:
  /// The former contents may be lost. Throws `std::bad_alloc`.
  std::byte *reserve(std::size_t bytes, std::size_t alignment);
  std::byte *data() const { return data_.get(); }

private:
  struct Free {
    void operator()(std::byte *data) const { std::free(data); }
  };

  std::unique_ptr<std::byte, Free> data_;
  std::size_t capacity_ = 0;
  std::size_t alignment_ = 0;
};

} // namespace scythe::backend::cpu
