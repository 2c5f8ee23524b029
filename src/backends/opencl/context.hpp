#pragma once

#include "backends/opencl/loader.hpp"

#include <atomic>
#include <mutex>

namespace scythe::backend::opencl {

/// One driver, and the context that its devices share. It is made on first use, and never released.
class Driver {
public:
  Driver(cl_platform_id platform, std::vector<cl_device_id> devices)
      : platform(platform), usm(usm_of(platform)), devices_(std::move(devices)) {}

  cl_context context() {
    std::call_once(made_, [this] {
      const cl_context_properties properties[] = {
          CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(platform), 0};
      context_ = create("make a context", api().clCreateContext, properties, devices_.size(),
                        devices_.data(), nullptr, nullptr);
    });
    return context_;
  }

  cl_platform_id platform;
  Usm usm;

private:
  std::vector<cl_device_id> devices_;
  std::once_flag made_;
  cl_context context_ = nullptr;
};

/// A device, in its driver's context or in one of the user's.
struct Context {
  std::shared_ptr<Driver> driver;
  cl_device_id device;
  cl_context borrowed = nullptr;
  /// What turns the device's time into the host's, or zero until that is known.
  std::atomic<std::uint64_t> clock_offset = 0;

  cl_context handle() const { return borrowed ? borrowed : driver->context(); }
  const Usm &usm() const { return driver->usm; }
  /// Whether `address` is in one of the context's allocations.
  bool is_usm(const void *address) const {
    return ask<void *>(usm().clGetMemAllocInfoINTEL, handle(), address,
                       CL_MEM_ALLOC_BASE_PTR_INTEL) != nullptr;
  }
};

} // namespace scythe::backend::opencl
