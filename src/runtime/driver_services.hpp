// What the runtime lends to the Level Zero driver.
//
// The driver has no back ends of its own. Host code calls the runtime's builtins, so those must
// find the same thread-local state as the back end that runs it.
#pragma once

#include "runtime/backend.hpp"

namespace scythe::backend {

/// What a shared library's constructors announce.
struct LibraryKernels {
  struct Named {
    std::string name;
    abi::Kernel kernel;
  };

  std::vector<Named> kernels;
  /// Those that the runtime can read.
  std::vector<const abi::ModuleDescriptor *> modules;
};

struct DriverServices {
  std::span<const Backend> backends;
  /// Until it is called with null, this thread's announcements go to `kernels`, not to the program.
  void (*divert)(LibraryKernels *kernels);
  /// Readies the runtime's own device globals, before a kernel that may use them is prepared.
  void (*prepare_globals)(const abi::KernelDescriptor &kernel, Device &device);
};

} // namespace scythe::backend

/// The interface of back ends is private, so this is null unless `interface_hash` is that of the
/// headers from which the runtime was built.
extern "C" [[gnu::visibility("default")]] const scythe::backend::DriverServices *
__scythe_driver_services(const char *interface_hash) noexcept;
