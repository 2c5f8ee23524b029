// Refuses launches that a device could not run, before anything is submitted.
#pragma once

#include "runtime/graph/operation.hpp"

namespace scythe::runtime {

bool is_empty(const backend::Launch &launch);

/// Throws the specification's error, naming the kernel and the numbers. The launch is not empty.
/// Drops local memory that the kernel ignores.
void validate(KernelLaunch &request, Device &device);

/// Whether some launch of the kernel would be valid. Throws if only building it could tell, and
/// that failed.
bool can_run(const abi::Kernel &kernel, Device &device);

/// A kernel that does not suit the device is left for its launch to refuse.
void build_if_supported(const abi::Kernel &kernel, Device &device);

/// Throws unless the device has the sub-group and work-group sizes that the kernel requires.
void check_requirements(const abi::Kernel &kernel, const backend::KernelRegistration &registration,
                        Device &device);

} // namespace scythe::runtime
