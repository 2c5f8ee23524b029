// What a command asks of a device.
#pragma once

#include "runtime/devices/device.hpp"

#include <functional>
#include <optional>
#include <variant>

namespace scythe::runtime {

/// What a kernel's properties ask of a launch, where the compiler has no part in that.
struct LaunchDemands {
  std::optional<abi::AspectSet> aspects;
  std::array<std::size_t, 3> max_local_size{SIZE_MAX, SIZE_MAX, SIZE_MAX};
  std::size_t max_work_items = SIZE_MAX;
};

struct KernelLaunch {
  abi::Kernel kernel;
  backend::Launch launch;
  LaunchDemands demands{};
};

struct Copy {
  void *destination;
  const void *source;
  std::size_t bytes;
};

struct Fill {
  void *destination;
  std::size_t count;
};

struct Prefetch {
  const void *address;
  std::size_t bytes;
};

/// The user's own work on the native stream of a device that has `backend::Interop`.
struct NativeCommand {
  std::function<void()> enqueue;
};

/// The vectors serve memory with gaps, one element for each stretch.
using Action = std::variant<std::monostate, KernelLaunch, Copy, std::vector<Copy>, Fill,
                            std::vector<Fill>, Prefetch, NativeCommand>;

struct Operation {
  Action action;
  /// The closure of a launch or the pattern of a fill, borrowed.
  std::span<const std::byte> payload;

  /// Such an operation only orders others.
  bool is_empty() const { return std::holds_alternative<std::monostate>(action); }

  /// Returns 0 for an empty operation.
  backend::Ticket issue(Device &device, backend::Stream &stream) const;
};

} // namespace scythe::runtime
