// The parts of the back-end interface that a device may lack. Each lives as long as its device.
#pragma once

#include "runtime/backend.hpp"
#include "runtime/backend_interop.hpp"

namespace scythe::backend {

/// Compute units of one device, by their rising numbers.
using Units = std::vector<unsigned>;

/// What compute units may share, the widest first.
enum class Domain { numa, l4_cache, l3_cache, l2_cache, l1_cache };

/// Sub-devices.
class Partitions {
public:
  virtual ~Partitions() = default;

  /// All units, grouped by which one of `domain` they use.
  virtual std::vector<Units> units_by(Domain domain) = 0;
  /// A device that runs on these units alone. It shares this one's memory and kernels.
  virtual std::unique_ptr<Device> make_part(const Units &units) = 0;
};

/// Kernels that use the device memory of another device of the same back end.
class Peers {
public:
  virtual ~Peers() = default;

  virtual bool can_reach(Device &peer, bool with_atomics) = 0;
  /// Only ever called to change the state, which starts as disabled.
  virtual void set_access(Device &peer, bool is_enabled) = 0;
};

/// What changes only speed. A hint that cannot be taken is dropped.
class MemoryHints {
public:
  virtual ~MemoryHints() = default;

  /// Readies host memory for fast copies, with every device of the back end.
  virtual void pin(const void *address, std::size_t bytes) = 0;
  virtual void unpin(const void *address) = 0;
  /// `advice` is the back end's own to define.
  virtual void advise(const void *address, std::size_t bytes, int advice) = 0;
};

enum class Protection : char { none, read, read_write };

/// Device memory that has no address until it is mapped. It is destroyed only when unmapped.
class PhysicalMemory {
public:
  virtual ~PhysicalMemory() = default;

  /// Leaves the addresses inaccessible.
  virtual void map(std::uintptr_t start, std::size_t bytes, std::size_t offset) = 0;
};

/// The runtime has checked every argument, and all are multiples of the least granularity.
/// A reservation serves every device of the back end.
class VirtualMemory {
public:
  virtual ~VirtualMemory() = default;

  /// Powers of two.
  virtual std::size_t least_granularity() = 0;
  virtual std::size_t best_granularity() = 0;

  /// `wish` may be zero, and may be ignored.
  virtual std::uintptr_t reserve(std::uintptr_t wish, std::size_t bytes) = 0;
  virtual void release(std::uintptr_t start, std::size_t bytes) = 0;

  virtual std::unique_ptr<PhysicalMemory> create(std::size_t bytes) = 0;
  virtual void protect(std::uintptr_t start, std::size_t bytes, Protection protection) = 0;
  /// Takes exactly what one call mapped.
  virtual void unmap(std::uintptr_t start, std::size_t bytes) = 0;
};

} // namespace scythe::backend
