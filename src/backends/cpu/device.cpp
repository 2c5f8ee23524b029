#include "backends/cpu/discover.hpp"
#include "backends/cpu/kernel.hpp"
#include "backends/cpu/machine.hpp"
#include "backends/cpu/memory.hpp"
#include "backends/cpu/sanitiser.hpp"
#include "backends/cpu/stream.hpp"
#include "backends/cpu/topology.hpp"
#include "backends/cpu/virtual_memory.hpp"

#include <bit>
#include <limits>
#include <unistd.h>

namespace scythe::backend {
namespace cpu {
namespace {

DeviceInfo describe(const Settings &settings) {
  constexpr std::size_t group_size = abi::max_work_group_size;
  constexpr std::size_t unlimited = std::numeric_limits<std::ptrdiff_t>::max();
  const Processor processor = describe_processor();
  return {.type = DeviceType::cpu,
          .name = processor.name,
          .vendor = processor.vendor,
          .driver_version = SCYTHE_VERSION,
          .version = level_name(settings.level),
          .vendor_id = processor.vendor_id,
          .compute_units = settings.threads,
          .clock_mhz = processor.clock_mhz,
          .vector_bytes = 4U << std::max(settings.level, 2U),
          .cache_line_bytes = cache_line_bytes,
          .cache_bytes = last_level_cache_bytes(),
          .global_memory_bytes = usable_memory_bytes(),
          .local_memory_bytes = local_memory_bytes,
          .max_closure_bytes = 1 * mib,
          .max_work_group_size = group_size,
          .max_local_size = {group_size, group_size, group_size},
          .max_group_count = {unlimited, unlimited, unlimited},
          .sub_group_sizes = {8, 16, 32},
          .shares_host_memory = true,
          .device_id = processor.signature,
          .uuid = std::bit_cast<std::array<unsigned char, 16>>(
              std::array<std::uint32_t, 4>{processor.vendor_id, processor.signature}),
          .architecture = "x86_64",
          .guards_local_memory = has_address_sanitiser()};
}

class CpuDevice final : public Device, Partitions {
public:
  // Pools are never deleted: their workers outlive everything.
  CpuDevice()
      : settings_(read_settings()), info_(describe(settings_)), cpus_(allowed_cpus()),
        pool_(*new Pool(settings_.threads)) {}

  CpuDevice(const CpuDevice &whole, unsigned units, Topology share)
      : settings_(whole.settings_), info_(whole.info_), pool_(*new Pool(units, share.cpus())) {
    settings_.threads = info_.compute_units = units;
    std::call_once(surveyed_, [&] { topology_ = std::move(share); });
  }

  const DeviceInfo &info() const override { return info_; }

  std::unique_ptr<Stream> create_stream(Priority) override {
    // Refused here, not at discovery, where it would hide the device and let another take its work.
    if (!settings_.problem.empty())
      throw Error(Error::Kind::invalid, settings_.problem);
    return make_stream(pool_);
  }

  std::uint64_t free_memory_bytes() override {
    return std::min<std::uint64_t>(info_.global_memory_bytes,
                                   sysconf(_SC_AVPHYS_PAGES) * sysconf(_SC_PAGESIZE));
  }

  void *allocate(MemoryKind, std::size_t bytes, std::size_t alignment) override {
    // Linux might promise more, and then kill the process for using it.
    return bytes <= info_.global_memory_bytes ? allocate_array(bytes, alignment) : nullptr;
  }

  void deallocate(MemoryKind, void *address, std::size_t bytes) override {
    free_array(address, bytes);
  }

  void *address_of(const abi::DeviceGlobal &global) override { return global.host_address; }

  std::unique_ptr<Kernel> prepare(const abi::Kernel &kernel, std::string_view name,
                                  std::span<const KernelRegistration> registrations) override {
    return prepare_kernel(kernel, name, registrations, settings_);
  }

  /// CPU images are part of their object, so nothing was loaded.
  void forget(const abi::ModuleDescriptor &) override {}

  Partitions *partitions() override { return this; }
  VirtualMemory *virtual_memory() override { return &address_space(); }

private:
  std::vector<Units> units_by(Domain domain) override { return topology().units_by(domain); }

  std::unique_ptr<Device> make_part(const Units &units) override {
    return std::make_unique<CpuDevice>(*this, units.size(), topology().part(units));
  }

  /// Read late, as that opens a dozen files for each CPU.
  const Topology &topology() {
    std::call_once(surveyed_, [this] { topology_ = Topology(cpus_, settings_.threads); });
    return topology_;
  }

  Settings settings_;
  DeviceInfo info_;
  /// For the whole device: those allowed when it was found.
  std::vector<unsigned> cpus_;
  Pool &pool_;
  std::once_flag surveyed_;
  Topology topology_;
};

} // namespace
} // namespace cpu

Platform discover_cpu() {
  Platform platform;
  platform.name = "Scythe native CPU";
  platform.vendor = "Scythe";
  platform.version = SCYTHE_VERSION;
  platform.devices.push_back(std::make_unique<cpu::CpuDevice>());
  return platform;
}

} // namespace scythe::backend
