#pragma once

#include "backends/common/device_globals.hpp"
#include "backends/level_zero/clock.hpp"
#include "backends/level_zero/session.hpp"
#include "runtime/backend_building.hpp"
#include "runtime/backend_interop.hpp"

namespace scythe::backend::level_zero {

/// Throws, saying why, if Scythe cannot use the device.
DeviceInfo describe_device(const Driver &driver, ze_device_handle_t device);

/// It lives until the process ends.
class ZeDevice final : public Device, public BuildsKernels {
public:
  /// `context` is null for the driver's own.
  ZeDevice(Driver &driver, ze_device_handle_t handle, ze_context_handle_t context = nullptr);

  const DeviceInfo &info() const override { return info_; }
  std::unique_ptr<Stream> create_stream(Priority priority) override;
  std::uint64_t free_memory_bytes() override;

  void *allocate(MemoryKind kind, std::size_t bytes, std::size_t alignment) override {
    return session_.allocate(kind, bytes, alignment);
  }
  void deallocate(MemoryKind, void *address, std::size_t) override { session_.free(address); }

  void *address_of(const abi::DeviceGlobal &global) override;
  std::unique_ptr<Kernel> prepare(const abi::Kernel &kernel, std::string_view name,
                                  std::span<const KernelRegistration> registrations) override;
  bool check_code(std::string_view name,
                  std::span<const KernelRegistration> registrations) override;
  void forget(const abi::ModuleDescriptor &module) override;

  Interop *interop() override { return interop_.get(); }

  Session &session() { return session_; }
  Clock &clock() { return clock_; }

private:
  const DeviceInfo info_;
  Clock clock_;
  /// After all that can throw, since sessions are never forgotten.
  Session session_;
  DeviceGlobals globals_{*this};
  const std::unique_ptr<Interop> interop_;
};

std::unique_ptr<Interop> make_interop(ZeDevice &device);

} // namespace scythe::backend::level_zero
