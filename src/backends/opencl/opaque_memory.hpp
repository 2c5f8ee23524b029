#pragma once

#include "backends/opencl/context.hpp"
#include "runtime/backend_interop.hpp"

namespace scythe::backend::opencl {

/// A buffer or an image of the user's, who keeps it alive. Throws unless it has that shape.
std::unique_ptr<OpaqueMemory> borrow_memory(const Context &context, cl_mem memory, const MemoryShape &shape);

std::unique_ptr<OpaqueMemory> create_buffer(const Context &context, const MemoryShape &shape);

} // namespace scythe::backend::opencl
