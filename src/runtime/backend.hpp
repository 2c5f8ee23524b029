// All that the runtime knows of a back end, and all that a back end knows of the runtime.
// Every method may be called from any thread. Failures are thrown as `backend::Error`.
#pragma once

#include <scythe/abi/descriptor.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace scythe::backend {

class Error : public std::runtime_error {
public:
  enum class Kind {
    runtime,
    kernel,
    kernel_not_supported,
    invalid,
    nd_range,
    memory_allocation,
    build,
  };

  Error(Kind kind, const std::string &message) : std::runtime_error(message), kind_(kind) {}
  Kind kind() const { return kind_; }

private:
  Kind kind_;
};

enum class DeviceType { cpu, gpu };
enum class MemoryKind { host, device, shared };
enum class Priority { low, normal, high };

/// Arrays are indexed by axis: 0 varies fastest.
struct DeviceInfo {
  DeviceType type{};
  std::string name;
  std::string vendor;
  std::string driver_version;
  /// The instruction set or compute capability, as "x86-64-v4" or "9.0".
  std::string version;
  std::uint32_t vendor_id = 0;
  std::uint32_t compute_units = 0;
  std::uint32_t clock_mhz = 0;
  /// Bytes in one of a work-item's native vectors; 0 where it has none.
  std::uint32_t vector_bytes = 0;
  std::uint32_t cache_line_bytes = 0;
  std::uint64_t cache_bytes = 0;
  std::uint64_t global_memory_bytes = 0;
  std::uint64_t local_memory_bytes = 0;
  std::uint64_t max_closure_bytes = 0;
  std::size_t max_work_group_size = 0;
  std::array<std::size_t, 3> max_local_size{};
  std::array<std::size_t, 3> max_group_count{};
  /// Rising; the last is the default.
  std::vector<std::size_t> sub_group_sizes;
  /// Whether kernels can use any host address.
  bool shares_host_memory = false;
  bool has_error_correction = false;
  // Empty or zero where unknown.
  std::string pci_address{};
  std::uint32_t memory_clock_mhz = 0;
  std::uint32_t memory_bus_bits = 0;
  /// The PCI device number, or a processor's signature.
  std::uint32_t device_id = 0;
  std::array<unsigned char, 16> uuid{};
  /// As DPC++ spells it: "x86_64" or "nvidia_gpu_sm_90".
  std::string architecture{};
  /// A GPU's compute unit has schedulers, each of which holds so many sub-groups at once.
  std::uint32_t schedulers_per_unit = 0;
  std::uint32_t sub_groups_per_scheduler = 0;
  std::uint32_t registers_per_work_group = 0;
  bool has_fp64 = true;
  bool has_atomic64 = true;
  /// Whether atomics on host and shared memory hold against the host's, though it shares no other.
  bool has_concurrent_atomics = false;
  bool knows_free_memory = true;
  /// Whether it reports a kernel that touches a `LocalGap`.
  bool guards_local_memory = false;
};

/// One object's registration of a kernel.
struct KernelRegistration {
  const abi::ModuleDescriptor *module;
  std::uint32_t index;

  const abi::KernelDescriptor &descriptor() const { return module->kernels[index]; }
};

/// A kernel made ready for one device. Back ends derive from it.
struct Kernel {
  virtual ~Kernel() = default;

  /// How many work-groups of this size, with this much for local accessors, can be running at once.
  /// The device allows such a group.
  virtual std::size_t max_resident_groups(std::size_t /*group_size*/,
                                          std::size_t /*local_bytes*/) const {
    return 1;
  }

  /// The registration that was chosen; null for a kernel that no lowering saw.
  const abi::KernelDescriptor *descriptor = nullptr;
  std::size_t max_work_group_size = 0;
  std::size_t static_local_bytes = 0;
  std::size_t private_bytes = 0;
};

/// Unused local memory after an accessor's. It lives until the process ends.
struct LocalGap {
  std::size_t offset;
  std::size_t bytes;
  const LocalGap *previous;
};

/// A launch that the runtime has validated, and that is not empty. Only `kernel` outlives the call.
struct Launch {
  const Kernel *kernel = nullptr;
  /// Copied as bytes.
  const void *closure = nullptr;
  std::array<std::size_t, 3> global_size{1, 1, 1};
  std::array<std::size_t, 3> global_offset{};
  /// Ignored unless the kernel is of the `nd_range` kind.
  std::array<std::size_t, 3> local_size{1, 1, 1};
  std::size_t local_bytes = 0;
  /// Within `local_bytes`, and only for a device that guards local memory.
  const LocalGap *last_gap = nullptr;
};

/// Rows of memory, in planes. A pitch is the distance in bytes from one to the next, and that of
/// the planes is a multiple of that of the rows.
struct Rows {
  std::size_t per_plane = 1;
  std::size_t planes = 1;
  std::size_t row_pitch = 0;
  std::size_t plane_pitch = 0;

  std::size_t count() const { return per_plane * planes; }
  std::size_t offset_of(std::size_t row) const {
    return row / per_plane * plane_pitch + row % per_plane * row_pitch;
  }
};

/// Either side may be any host memory, or memory of this back end. They differ only in pitches.
struct RowCopy {
  void *destination;
  const void *source;
  /// In each row.
  std::size_t bytes;
  Rows to{};
  Rows from{};

  std::byte *destination_of(std::size_t row) const {
    return static_cast<std::byte *>(destination) + to.offset_of(row);
  }
  const std::byte *source_of(std::size_t row) const {
    return static_cast<const std::byte *>(source) + from.offset_of(row);
  }
};

struct RowFill {
  void *destination;
  std::span<const std::byte> pattern;
  /// In each row.
  std::size_t count;
  Rows rows{};
};

struct Prefetch {
  const void *address;
  std::size_t bytes;
};

/// Counts a stream's commands from 1. Ticket 0 is always complete.
using Ticket = std::uint64_t;

class Stream;

/// A command that a facet made, such as a copy of an image. It owns what it needs, and may be
/// issued any number of times, to any stream of the facet's device.
class FacetCommand {
public:
  virtual ~FacetCommand() = default;
  virtual Ticket issue(Stream &stream) const = 0;
};

using FacetWork = std::shared_ptr<const FacetCommand>;

/// Any one command of a stream, or none.
using Work = std::variant<std::monostate, Launch, RowCopy, RowFill, Prefetch, FacetWork>;

struct Step {
  Work work;
  /// The earlier steps that it must follow.
  std::vector<std::size_t> after;
};

/// Commands that are given once and run many times. All that its steps point to outlives it, and
/// it outlives its runs, which never overlap. Back ends that can do better than to run the steps
/// one by one derive from it.
struct Graph {
  explicit Graph(std::vector<Step> steps) : steps(std::move(steps)) {}
  virtual ~Graph() = default;

  const std::vector<Step> steps;
};

/// The moment at which a stream passed some point.
class Timestamp {
public:
  virtual ~Timestamp() = default;
  /// Waits for that moment, and returns it on the scale of `std::chrono::steady_clock`.
  virtual std::uint64_t nanoseconds() = 0;
};

/// Runs commands in order, without the caller's help. Its destructor waits for them.
class Stream {
public:
  virtual ~Stream() = default;

  virtual Ticket launch(const Launch &launch) = 0;
  virtual Ticket copy_rows(const RowCopy &copy) = 0;
  virtual Ticket fill_rows(const RowFill &fill) = 0;
  virtual Ticket prefetch(const void *address, std::size_t bytes) = 0;
  virtual std::unique_ptr<Timestamp> timestamp() = 0;

  Ticket copy(void *destination, const void *source, std::size_t bytes) {
    return copy_rows({destination, source, bytes});
  }
  Ticket fill(void *destination, std::span<const std::byte> pattern, std::size_t count) {
    return fill_rows({destination, pattern, count});
  }
  /// Returns 0 for no work.
  Ticket run(const Work &work) {
    if (const auto *kernel = std::get_if<Launch>(&work))
      return launch(*kernel);
    if (const auto *copy = std::get_if<RowCopy>(&work))
      return copy_rows(*copy);
    if (const auto *fill = std::get_if<RowFill>(&work))
      return fill_rows(*fill);
    if (const auto *command = std::get_if<FacetWork>(&work))
      return (*command)->issue(*this);
    const auto *hint = std::get_if<Prefetch>(&work);
    return hint != nullptr ? prefetch(hint->address, hint->bytes) : 0;
  }

  /// For a graph that this stream's device made.
  virtual Ticket replay(const Graph &graph) {
    Ticket last = 0;
    for (const Step &step : graph.steps)
      last = std::max(last, run(step.work));
    return last;
  }

  /// Holds later commands until `other` has completed `ticket`. Returns false, having done
  /// nothing, if only a waiting host thread could arrange that.
  virtual bool order_after(Stream &other, Ticket ticket) = 0;

  virtual bool is_complete(Ticket ticket) = 0;
  virtual void wait(Ticket ticket) = 0;
  /// The failures of completed commands, each returned once. A failed command counts as complete.
  virtual std::vector<Error> take_errors() = 0;
};

// What only some devices can do; see the other backend_*.hpp.
class External;
class Images;
class Interop;
class MemoryHints;
class Partitions;
class Peers;
class VirtualMemory;

class Device {
public:
  virtual ~Device() = default;

  virtual const DeviceInfo &info() const = 0;
  virtual std::unique_ptr<Stream> create_stream(Priority priority = Priority::normal) = 0;
  virtual std::unique_ptr<Graph> make_graph(std::vector<Step> steps) {
    return std::make_unique<Graph>(std::move(steps));
  }

  virtual std::uint64_t free_memory_bytes() = 0;

  /// Returns null if the request cannot be met. `alignment` is a power of two.
  virtual void *allocate(MemoryKind kind, std::size_t bytes, std::size_t alignment) = 0;
  virtual void deallocate(MemoryKind kind, void *address, std::size_t bytes) = 0;

  /// This device's storage for a `device_global`, made on first use.
  virtual void *address_of(const abi::DeviceGlobal &global) = 0;

  /// Picks the best of the kernel's registrations, of which there may be none, and loads it.
  virtual std::unique_ptr<Kernel> prepare(const abi::Kernel &kernel, std::string_view name,
                                          std::span<const KernelRegistration> registrations) = 0;
  /// Drops what was loaded from `module`. Its kernels have finished and been destroyed.
  virtual void forget(const abi::ModuleDescriptor &module) = 0;

  // Each is null for a device that lacks it.
  virtual External *external() { return nullptr; }
  virtual Images *images() { return nullptr; }
  virtual Interop *interop() { return nullptr; }
  virtual MemoryHints *memory_hints() { return nullptr; }
  virtual Partitions *partitions() { return nullptr; }
  virtual Peers *peers() { return nullptr; }
  virtual VirtualMemory *virtual_memory() { return nullptr; }
};

/// What a back end found of one driver on this machine.
struct Platform {
  std::string name;
  std::string vendor;
  std::string version;
  std::vector<std::unique_ptr<Device>> devices;
  /// With no devices: why, and what to install.
  std::string diagnosis;
};

/// A row of the table of back ends.
struct Backend {
  /// As `ONEAPI_DEVICE_SELECTOR` spells it.
  std::string_view name;
  std::vector<Platform> (*discover)();
  /// The types of device that it could find, so that a search for another need not start it.
  bool finds_cpus;
  bool finds_gpus;
};

/// For a back end that has just one platform.
template <Platform (*Discover)()> std::vector<Platform> only() {
  std::vector<Platform> platforms;
  platforms.push_back(Discover());
  return platforms;
}

std::span<const Backend> all_backends();

} // namespace scythe::backend
