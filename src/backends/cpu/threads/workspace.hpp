#pragma once

#include "backends/cpu/memory.hpp"
#include "backends/cpu/threads/fiber.hpp"

#include <cstdint>
#include <optional>

namespace scythe::backend::cpu {

/// The memory with which one thread runs lowered kernels, kept from launch to launch.
class Workspace {
public:
  static Workspace &of_this_thread();

  /// False on a small stack, and on one that is not the thread's own, such as a coroutine's.
  bool has_roomy_stack() const;
  /// Has a stack of `large_stack_bytes`.
  Fiber &large_fiber();

  Buffer local_memory;
  Buffer scratch;

private:
  Workspace();

  /// Between these, the thread's own stack has room for spills and for the C library.
  std::uintptr_t roomy_from_ = 0;
  std::uintptr_t roomy_to_ = 0;
  std::optional<Fiber> large_fiber_;
};

} // namespace scythe::backend::cpu
