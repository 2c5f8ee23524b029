#pragma once

#include "backends/opencl/context.hpp"
#include "runtime/backend_interop.hpp"

namespace scythe::backend::opencl {

// Each throws unless the object is of that kind, and of the context.
std::size_t size_of_buffer(const Context &context, cl_mem buffer);
MemoryShape describe_image(const Context &context, cl_mem image);

/// A buffer or an image of the user's, who keeps it alive.
std::unique_ptr<OpaqueMemory> borrow_memory(cl_mem memory, const MemoryShape &shape);

std::unique_ptr<OpaqueMemory> create_memory(const Context &context, const MemoryShape &shape);

} // namespace scythe::backend::opencl
