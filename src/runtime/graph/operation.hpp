// What a command asks of a device.
#pragma once

#include "runtime/devices/device.hpp"
#include "runtime/kernels/names.hpp"

#include <functional>
#include <optional>
#include <variant>

namespace scythe::runtime {

/// What a kernel's properties and its command group ask of a launch, where the compiler has no part
/// in that.
struct LaunchDemands {
  std::optional<abi::AspectSet> aspects;
  std::array<std::size_t, 3> max_local_size{SIZE_MAX, SIZE_MAX, SIZE_MAX};
  std::size_t max_work_items = SIZE_MAX;
  /// No more work-groups than could meet at a root barrier.
  bool resident_groups = false;
  /// Those of the bundle that the group uses, if it uses one.
  std::shared_ptr<const KernelKeys> allowed_kernels{};
};

struct KernelLaunch {
  abi::Kernel kernel;
  backend::Launch launch;
  LaunchDemands demands{};
};

using Copy = backend::RowCopy;
using backend::Prefetch;

struct Fill {
  void *destination;
  /// In each row.
  std::size_t count;
  backend::Rows rows{};
};

class Batch;

struct Replay {
  std::shared_ptr<Batch> batch;
};

/// The user's own work on the native stream of a device that has `backend::Interop`.
struct NativeCommand {
  std::function<void()> enqueue;
};

/// The vector serves a copy between two shapes, one element for each stretch.
using Action = std::variant<std::monostate, KernelLaunch, Copy, std::vector<Copy>, Fill, Prefetch,
                            Replay, NativeCommand, backend::FacetWork>;

struct Operation {
  Action action;
  /// The closure of a launch or the pattern of a fill, borrowed.
  std::span<const std::byte> payload;
  /// Whether or not its queue profiles.
  bool is_timed = false;

  /// Such an operation only orders others.
  bool is_empty() const { return std::holds_alternative<std::monostate>(action); }

  /// Returns 0 for an empty operation.
  backend::Ticket issue(Device &device, backend::Stream &stream) const;
  /// What `issue` would give the stream: at least one. Not for a replay or a native command.
  std::vector<backend::Work> as_work(Device &device) const;
};

} // namespace scythe::runtime
