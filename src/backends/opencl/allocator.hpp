#pragma once

#include "backends/opencl/context.hpp"

#include <unordered_map>

namespace scythe::backend::opencl {

class Allocator {
public:
  explicit Allocator(const Context &context) : context_(context) {}

  void *allocate(MemoryKind kind, std::size_t bytes, std::size_t alignment);
  /// Does nothing for what `free_all` has freed.
  void deallocate(void *address);
  void free_all();

private:
  const Context &context_;
  std::mutex mutex_;
  /// From an address that was handed out to the start of the driver's allocation.
  std::unordered_map<void *, void *> starts_;
};

} // namespace scythe::backend::opencl
