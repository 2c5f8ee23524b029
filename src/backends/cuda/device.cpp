#include "backends/cuda/device.hpp"

#include "backends/common/device_globals.hpp"
#include "backends/cuda/allocator.hpp"
#include "backends/cuda/facets.hpp"
#include "backends/cuda/graph.hpp"
#include "backends/cuda/kernel.hpp"
#include "backends/cuda/stream.hpp"
#include "runtime/backend_building.hpp"

#include <cstdio>
#include <fstream>

namespace scythe::backend::cuda {
namespace {

constexpr std::uint32_t nvidia_pci_id = 0x10de;
/// In each multiprocessor, since Volta.
constexpr std::uint32_t warp_schedulers = 4;
/// What PTX allows a kernel's parameters, less our own.
constexpr std::uint64_t max_closure_bytes = 32760 - 8 * abi::ptx_word_count;

std::uint32_t attribute_of(DeviceHandle device, DeviceAttribute attribute) {
  int value = 0;
  check(driver().device_attribute(&value, attribute, device), "read a device's attribute");
  return value;
}

/// Only drivers from version 570 on tell it.
std::uint32_t pci_product_of(DeviceHandle device, const std::string &pci_address) {
  if (int both = 0;
      driver().device_attribute(&both, DeviceAttribute::pci_product, device) == Result::success)
    return static_cast<std::uint32_t>(both) >> 16;
  std::uint32_t product = 0;
  std::ifstream("/sys/bus/pci/devices/" + pci_address + "/device") >> std::hex >> product;
  return product;
}

DeviceInfo describe_device(DeviceHandle device, const std::string &driver_version) {
  using enum DeviceAttribute;
  const auto get = [&](DeviceAttribute attribute) { return attribute_of(device, attribute); };
  char name[256] = "";
  std::size_t memory = 0;
  check(driver().device_name(name, sizeof name, device), "read a device's name");
  check(driver().device_memory(&memory, device), "read a device's memory size");

  DeviceInfo info;
  info.type = DeviceType::gpu;
  info.name = name;
  info.vendor = "NVIDIA Corporation";
  info.driver_version = driver_version;
  info.version =
      std::to_string(get(capability_major)) + "." + std::to_string(get(capability_minor));
  info.vendor_id = nvidia_pci_id;
  info.compute_units = get(multiprocessors);
  info.clock_mhz = get(clock_khz) / 1000;
  info.cache_line_bytes = 128;
  info.cache_bytes = get(l2_bytes);
  info.global_memory_bytes = memory;
  info.local_memory_bytes = get(max_shared_bytes);
  info.max_closure_bytes = max_closure_bytes;
  info.max_work_group_size = get(max_block_threads);
  info.max_local_size = {get(max_block_x), get(max_block_y), get(max_block_z)};
  info.max_group_count = {get(max_grid_x), get(max_grid_y), get(max_grid_z)};
  info.sub_group_sizes = {32};
  info.has_error_correction = get(error_correction) != 0;
  char address[32];
  std::snprintf(address, sizeof address, "%04x:%02x:%02x.0", get(pci_domain), get(pci_bus),
                get(pci_device));
  info.pci_address = address;
  info.memory_clock_mhz = get(memory_clock_khz) / 1000;
  info.memory_bus_bits = get(memory_bus_bits);
  info.device_id = pci_product_of(device, info.pci_address);
  Uuid uuid{};
  check(driver().device_uuid(&uuid, device), "read a device's UUID");
  info.uuid = uuid.bytes;
  info.architecture =
      "nvidia_gpu_sm_" + std::to_string(10 * get(capability_major) + get(capability_minor));
  info.schedulers_per_unit = warp_schedulers;
  info.sub_groups_per_scheduler = get(max_multiprocessor_threads) / 32 / warp_schedulers;
  info.registers_per_work_group = get(max_block_registers);
  return info;
}

class CudaDevice final : public Device, public BuildsKernels {
public:
  CudaDevice(DeviceHandle handle, const std::string &driver_version)
      : info_(describe_device(handle, driver_version)),
        architecture_(10 * attribute_of(handle, DeviceAttribute::capability_major) +
                      attribute_of(handle, DeviceAttribute::capability_minor)),
        context_(handle), clock_(context_), allocator_(context_, info_.global_memory_bytes) {
    if (attribute_of(handle, DeviceAttribute::virtual_memory) != 0)
      virtual_memory_ = make_virtual_memory(context_);
  }

  const DeviceInfo &info() const override { return info_; }

  std::unique_ptr<Stream> create_stream(Priority priority) override {
    return make_stream(context_, clock_, priority);
  }

  std::unique_ptr<Graph> make_graph(std::vector<Step> steps) override {
    return std::make_unique<CudaGraph>(context_, std::move(steps));
  }

  std::uint64_t free_memory_bytes() override {
    context_.enter();
    return context_.free_bytes();
  }

  void *allocate(MemoryKind kind, std::size_t bytes, std::size_t alignment) override {
    return allocator_.allocate(kind, bytes, alignment);
  }

  void deallocate(MemoryKind kind, void *address, std::size_t) override {
    allocator_.deallocate(kind, address);
  }

  void *address_of(const abi::DeviceGlobal &global) override { return globals_.address_of(global); }

  std::unique_ptr<Kernel> prepare(const abi::Kernel &kernel, std::string_view name,
                                  std::span<const KernelRegistration> registrations) override {
    const Code code = choose_code(name, registrations, architecture_);
    return std::make_unique<CudaKernel>(context_, info_, allocator_, kernel, name, code,
                                        addresses_of_globals(*this, *code.descriptor));
  }

  bool check_code(std::string_view name,
                  std::span<const KernelRegistration> registrations) override {
    choose_code(name, registrations, architecture_);
    return true;
  }

  void finish_building(const Kernel &kernel) override {
    static_cast<const CudaKernel &>(kernel).finish_building();
  }

  /// Kernels own their code, so only the library's device globals are left.
  void forget(const abi::ModuleDescriptor &module) override { globals_.forget(module); }

  External *external() override { return external_.get(); }
  Images *images() override { return images_.get(); }
  Interop *interop() override { return interop_.get(); }
  MemoryHints *memory_hints() override { return memory_hints_.get(); }
  Peers *peers() override { return peers_.get(); }
  VirtualMemory *virtual_memory() override { return virtual_memory_.get(); }

private:
  DeviceInfo info_;
  unsigned architecture_;
  Context context_;
  Clock clock_;
  Allocator allocator_;
  std::unique_ptr<External> external_ = make_external(context_);
  std::unique_ptr<Images> images_ = make_images(context_);
  std::unique_ptr<Interop> interop_ = make_interop(context_, clock_, info_);
  std::unique_ptr<MemoryHints> memory_hints_ = make_memory_hints(context_);
  std::unique_ptr<Peers> peers_ = make_peers(context_);
  std::unique_ptr<VirtualMemory> virtual_memory_;
  DeviceGlobals globals_{*this};
};

} // namespace

std::unique_ptr<Device> make_device(DeviceHandle handle, const std::string &driver_version) {
  return std::make_unique<CudaDevice>(handle, driver_version);
}

} // namespace scythe::backend::cuda
