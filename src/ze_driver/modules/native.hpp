#pragma once

#include "ze_driver/modules/module.hpp"

namespace scythe::ze {

/// A kernel that Scythe compiled. Its arguments are the members of its function object.
std::unique_ptr<Function>
load_native_function(Device &device, const abi::Kernel &kernel, std::string_view name,
                     std::span<const backend::KernelRegistration> registrations);

} // namespace scythe::ze
