// The record of every USM allocation.
#pragma once

#include "runtime/devices/context.hpp"
#include "runtime/graph/event.hpp"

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

/// Waits for what the platform's devices have been given. Returns the commands still held back.
Events wait_for_issued_work(const Platform &platform);

/// Waits for issued work, as CUDA does. The memory is released after any that is held back.
void free_usm(void *address);

/// Rises when anything is freed, so that answers of `find_allocation` can be kept until then.
extern std::atomic<std::uint64_t> usm_free_count;

/// The allocation that contains `address`.
std::optional<Allocation> find_allocation(const void *address);

} // namespace scythe::runtime
