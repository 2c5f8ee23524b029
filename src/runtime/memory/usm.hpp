// The record of every USM allocation.
#pragma once

#include "runtime/devices/context.hpp"

#include <optional>

namespace scythe::runtime {

struct Allocation {
  void *address;
  std::size_t bytes;
  backend::MemoryKind kind;
  Device *device;
  std::shared_ptr<Context> context;
};

/// Null if the request cannot be met. `alignment` is a power of two.
void *allocate_usm(backend::MemoryKind kind, std::size_t bytes, std::size_t alignment,
                   Device &device, std::shared_ptr<Context> context);

/// Waits for the work that the platform's devices have been given, as CUDA does. If commands are
/// still held back, the memory is released after them.
void free_usm(void *address);

/// The allocation that contains `address`.
std::optional<Allocation> find_allocation(const void *address);

} // namespace scythe::runtime
