#pragma once

#include "runtime/backend.hpp"

namespace scythe::backend {

/// A second base of each device whose driver builds kernels, which may take minutes.
class BuildsKernels {
public:
  virtual ~BuildsKernels() = default;

  /// Throws what `Device::prepare` would for want of suitable code, but builds nothing. Returns
  /// false if only building could tell.
  virtual bool check_code(std::string_view name,
                          std::span<const KernelRegistration> registrations) = 0;

  /// Builds what `Device::prepare` left to the first launch.
  virtual void finish_building(const Kernel & /*kernel*/) {}
};

} // namespace scythe::backend
