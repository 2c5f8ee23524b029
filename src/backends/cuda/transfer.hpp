// Copies and fills, in the order of a stream of the current context.
#pragma once

#include "backends/cuda/driver.hpp"

namespace scythe::backend::cuda {

/// What is left of an allocation from some address on.
struct Remainder {
  DeviceHandle device = host_as_device;
  /// Zero if the driver does not know the address.
  std::size_t bytes = 0;
};

Remainder remainder_of(const void *address);

/// Pageable memory on either side has been dealt with by the time this returns.
void enqueue_copy(StreamHandle stream, void *destination, const void *source, std::size_t bytes);

void enqueue_fill(StreamHandle stream, void *destination, std::span<const std::byte> pattern,
                  std::size_t count);

/// Does nothing for memory that is not managed.
void enqueue_prefetch(StreamHandle stream, DeviceHandle device, const void *address,
                      std::size_t bytes);

} // namespace scythe::backend::cuda
