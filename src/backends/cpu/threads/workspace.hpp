#pragma once

#include "backends/cpu/memory.hpp"
#include "backends/cpu/threads/fiber.hpp"

#include <optional>

namespace scythe::backend::cpu {

/// The memory with which one thread runs lowered kernels, kept from launch to launch.
class Workspace {
public:
  static Workspace &of_this_thread();

  /// Has a stack of `large_stack_bytes`.
  Fiber &large_fiber();

  Buffer local_memory;
  Buffer scratch;

private:
  std::optional<Fiber> large_fiber_;
};

} // namespace scythe::backend::cpu
