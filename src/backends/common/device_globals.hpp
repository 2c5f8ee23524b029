#pragma once

#include "runtime/backend.hpp"

#include <mutex>
#include <unordered_map>

namespace scythe::backend {

/// One device's copies of `device_global`s: what `Device::address_of` and `forget` need.
class DeviceGlobals {
public:
  explicit DeviceGlobals(Device &device) : device_(device) {}

  void *address_of(const abi::DeviceGlobal &global);
  /// Frees those of the shared library that holds `module`.
  void forget(const abi::ModuleDescriptor &module);

private:
  std::span<std::byte> create(const abi::DeviceGlobal &global);

  Device &device_;
  std::mutex mutex_;
  /// By host address.
  std::unordered_map<const void *, std::span<std::byte>> copies_;
};

/// In the descriptor's order.
std::vector<void *> addresses_of_globals(Device &device, const abi::KernelDescriptor &descriptor);

/// Runs one command on a stream of its own, and throws if it failed.
void run_now(Device &device, const Work &work);

} // namespace scythe::backend
