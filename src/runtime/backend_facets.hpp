// The parts of the back-end interface that a device may lack. Each lives as long as its device.
#pragma once

#include "runtime/backend.hpp"

namespace scythe::backend {

/// Compute units of one device, by their rising numbers.
using Units = std::vector<unsigned>;

/// What compute units may share, the widest first.
enum class Domain { numa, l4_cache, l3_cache, l2_cache, l1_cache };

/// Sub-devices.
class Partitions {
public:
  /// All units, grouped by which one of `domain` they use.
  virtual std::vector<Units> units_by(Domain domain) = 0;
  /// A device that runs on these units alone. It shares this one's memory and kernels.
  virtual std::unique_ptr<Device> make_part(const Units &units) = 0;

protected:
  ~Partitions() = default;
};

/// Kernels that use the device memory of another device of the same back end.
class Peers {
public:
  virtual bool can_reach(Device &peer, bool with_atomics) = 0;
  /// Only ever called to change the state, which starts as disabled.
  virtual void set_access(Device &peer, bool is_enabled) = 0;

protected:
  ~Peers() = default;
};

} // namespace scythe::backend
