// A native image, or other memory that kernels cannot address, which holds a buffer's contents.
#pragma once

#include "runtime/backend_interop.hpp"
#include "runtime/memory/storage.hpp"

#include <sycl/detail/image_objects/handle.hpp>

SCYTHE_BEGIN_SYCL
namespace detail {
struct ImageInterop {
  static const ImageLayout &layout_of(const ImageHandle &image) { return image.layout_; }
};
} // namespace detail
SCYTHE_END_SYCL

namespace scythe::runtime {

/// Throws if the image has gaps between its rows.
backend::MemoryShape native_shape_of(const sycl::detail::ImageLayout &layout);

/// It is copied to and from the buffer's replica on its device.
class Mirror {
public:
  Mirror(Device &device, std::unique_ptr<backend::OpaqueMemory> memory, std::size_t bytes)
      : device_(device), memory_(std::move(memory)), whole_{0, bytes} {}

  /// The storage's mirror on that device, made if need be. Null if native code takes an address.
  static std::shared_ptr<Mirror> of(Storage &storage, Device &device,
                                    const backend::MemoryShape &shape);

  Device &device() const { return device_; }
  backend::NativeHandle handle() const { return memory_->handle(); }

  // Commands of their own, for which the caller holds `Storage::lock_all`.

  /// Makes its contents the buffer's, once `available` has completed.
  void load(Storage &storage, Lane &lane, Event available);
  /// Gives it the buffer's contents, unless it has them. The event says when.
  Event update(Storage &storage, Lane &lane);

  // For the lane to issue, within a command that has the replica to itself.

  Operation copy_from_replica(Storage &storage, Lane &lane) const {
    return transfer(Direction::from_replica, storage, lane);
  }
  Operation copy_to_replica(Storage &storage, Lane &lane) const {
    return transfer(Direction::to_replica, storage, lane);
  }

private:
  enum class Direction { to_replica, from_replica };
  Operation transfer(Direction direction, Storage &storage, Lane &lane) const;

  Device &device_;
  const std::shared_ptr<backend::OpaqueMemory> memory_;
  const Region whole_;
  /// That of the storage which it holds, once `arrival_` has completed.
  std::uint64_t version_ = UINT64_MAX;
  Event arrival_;
};

} // namespace scythe::runtime
