// Device memory for the descriptions that the software sampler's handles point to.
#pragma once

#include "runtime/backend_images.hpp"

#include <deque>
#include <mutex>

namespace scythe::runtime {

/// It keeps what it has allocated, because an allocation is slow on a GPU and a release stalls it.
class Descriptions {
public:
  explicit Descriptions(backend::Device &device) : device_(device) {}

  std::unique_ptr<backend::ImageHandle> publish(abi::ImageDescription description);

private:
  class Slot;
  /// The next handle of each free slot, the one that has been free for longest first.
  using FreeSlots = std::deque<std::uint64_t>;

  void grow(FreeSlots &slots, std::size_t slot_bytes);
  void write(void *slot, const abi::ImageDescription &description, std::size_t bytes);

  backend::Device &device_;
  std::mutex mutex_;
  /// By the number of levels, less one.
  std::array<FreeSlots, abi::max_image_levels> free_;
  /// Holds the addresses, so that leak checkers see them.
  std::vector<void *> blocks_;
  std::unique_ptr<backend::Stream> stream_;
};

} // namespace scythe::runtime
