// The memory of one buffer, in each place that has needed it.
#pragma once

#include "runtime/devices/device.hpp"

#include <sycl/detail/buffer_handle.hpp>

#include <map>
#include <mutex>

namespace scythe::runtime {

/// A device with memory of its own, or the host.
using Place = Device *;
inline constexpr Device *host_place = nullptr;

inline Place place_for(Device &device) {
  return device.info().shares_host_memory ? host_place : &device;
}

class Replicas {
public:
  Replicas(std::size_t bytes, sycl::detail::BufferSource source)
      : bytes_(bytes), source_(std::move(source)) {}
  ~Replicas();

  /// Allocates on first use. Null for an empty buffer.
  std::byte *address_at(Place place);

  bool has(Place place);
  /// Gives a device a replica that stays the user's to free.
  void borrow(Place place, void *address);

  /// The user's memory is not to get the final contents, so if it is not in use yet, leave it be.
  void spare_source();

private:
  void *make_host_replica();

  const std::size_t bytes_;
  std::mutex mutex_;
  sycl::detail::BufferSource source_;
  std::shared_ptr<void> own_host_memory_;
  std::map<Place, void *> addresses_;
  Place lender_ = host_place;
};

} // namespace scythe::runtime
