#pragma once

#include "backends/opencl/context.hpp"

namespace scythe::backend::opencl {

Program load_spirv(const Context &context, std::span<const std::byte> spirv);

/// Builds it for the context's device. A failure holds the build log, after `subject`.
void build_program(const Context &context, cl_program program, const std::string &options,
                   const std::string &subject);

/// Throws an error of the kind `build` that holds each device's log, unless `status` is success.
void check_build(cl_int status, cl_program program, const std::string &subject);

/// A kernel that may use any USM allocation, though it is not an argument.
Function make_function(cl_program program, const char *name);

} // namespace scythe::backend::opencl
