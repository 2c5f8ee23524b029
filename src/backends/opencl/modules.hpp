#pragma once

#include "backends/opencl/context.hpp"
#include "runtime/backend_opencl.hpp"
#include "runtime/spirv_modules.hpp"

namespace scythe::backend::opencl {

std::unique_ptr<SpirvModules> make_spirv_modules(const Context &context);

/// As `OpenClInterop::advance` describes it.
Program advance_programs(const Context &context, std::vector<NativeHandle> &programs,
                         ProgramState state);

} // namespace scythe::backend::opencl
