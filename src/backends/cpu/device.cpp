#include "backends/cpu/discover.hpp"
#include "backends/cpu/kernel.hpp"
#include "backends/cpu/machine.hpp"
#include "backends/cpu/memory.hpp"
#include "backends/cpu/stream.hpp"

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
          .shares_host_memory = true};
}

class CpuDevice final : public Device {
public:
  const DeviceInfo &info() const override { return info_; }

  std::unique_ptr<Stream> create_stream() override {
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

private:
  const Settings settings_ = read_settings();
  const DeviceInfo info_ = describe(settings_);
  Pool &pool_ = *new Pool(settings_.threads); // Never deleted: its workers outlive everything.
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
