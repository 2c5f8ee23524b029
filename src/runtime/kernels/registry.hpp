// The kernels that the loaded objects have registered.
#pragma once

#include "runtime/devices/device.hpp"

namespace scythe::runtime {

class NativeObject;

/// The key of a kernel that the user made with a back end's own API. That kernel has no `entry`.
struct NativeKey : abi::KernelKey {
  explicit NativeKey(std::shared_ptr<NativeObject> object)
      : KernelKey{}, object(std::move(object)) {}
  NativeKey(const NativeKey &) = delete;
  NativeKey &operator=(const NativeKey &) = delete;
  ~NativeKey();

  std::shared_ptr<NativeObject> object;
};

/// The name in a kernel's signature, as its author wrote it.
std::string_view name_in(std::string_view signature);

/// What the compiler calls the kernel in its images. Empty if it has none.
std::string symbol_of(const abi::Kernel &kernel);

/// Loads the kernel on first use; after that it takes no lock.
const backend::Kernel &prepared_kernel(const abi::Kernel &kernel, Device &device);

/// Also builds what the back end would leave to the first launch.
void build_kernel(const abi::Kernel &kernel, Device &device);

/// Throws unless there is code for the device, which its driver is not yet asked to build.
void check_code(const abi::Kernel &kernel, Device &device);

/// Rises whenever what `prepared_kernel` returned may have been destroyed.
std::uint64_t kernel_unload_count();

/// The device's copy of a `device_global`, whether or not a kernel uses it.
void *address_of_global(const void *variable, std::size_t size, Device &device);

} // namespace scythe::runtime
