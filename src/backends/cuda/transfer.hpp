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

/// Its type is `memory_type_host` if the rows are pageable.
BoxCopy::Side side_of(const void *address, const Rows &rows, std::size_t row_bytes);

/// Pageable memory on either side has been dealt with by the time this returns.
void enqueue_copy(StreamHandle stream, const RowCopy &copy);

void enqueue_fill(StreamHandle stream, const RowFill &fill);

// Whether enqueuing it neither waits for the stream nor touches pageable memory.
bool needs_only_the_gpu(const RowCopy &copy);
bool needs_only_the_gpu(const RowFill &fill);

/// Does nothing for memory that is not managed.
void enqueue_prefetch(StreamHandle stream, DeviceHandle device, const void *address,
                      std::size_t bytes);

} // namespace scythe::backend::cuda
