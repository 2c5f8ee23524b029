#pragma once

#include "backends/common/device_globals.hpp"
#include "backends/opencl/allocator.hpp"
#include "backends/opencl/kernel.hpp"
#include "runtime/backend_building.hpp"

namespace scythe::backend::opencl {

class OpenClDevice final : public Device, public BuildsKernels {
public:
  /// It works in `borrowed`, unless that is null.
  OpenClDevice(std::shared_ptr<Driver> driver, cl_device_id device, cl_context borrowed = nullptr);
  ~OpenClDevice() override;

  const DeviceInfo &info() const override { return info_; }
  std::unique_ptr<Stream> create_stream(Priority priority) override;
  std::uint64_t free_memory_bytes() override { return info_.global_memory_bytes; }

  void *allocate(MemoryKind kind, std::size_t bytes, std::size_t alignment) override {
    return allocator_.allocate(kind, bytes, alignment);
  }
  void deallocate(MemoryKind, void *address, std::size_t) override {
    allocator_.deallocate(address);
  }
  void *address_of(const abi::DeviceGlobal &global) override { return globals_.address_of(global); }

  std::unique_ptr<Kernel> prepare(const abi::Kernel &kernel, std::string_view name,
                                  std::span<const KernelRegistration> registrations) override;
  bool check_code(std::string_view name,
                  std::span<const KernelRegistration> registrations) override;
  void forget(const abi::ModuleDescriptor &module) override { globals_.forget(module); }

  Interop *interop() override { return interop_.get(); }

  Context &context() { return context_; }
  /// Destroys all that the device has made in its context.
  void clear_context();

private:
  Context context_;
  DeviceInfo info_;
  std::vector<std::size_t> own_sub_group_sizes_;
  Allocator allocator_{context_};
  DeviceGlobals globals_{*this};
  Functions functions_;
  std::unique_ptr<Interop> interop_;
};

} // namespace scythe::backend::opencl
