#pragma once

#include "backends/cuda/clock.hpp"
#include "runtime/backend_external.hpp"
#include "runtime/backend_facets.hpp"
#include "runtime/backend_images.hpp"

namespace scythe::backend::cuda {

std::unique_ptr<External> make_external(Context &context);
std::unique_ptr<Images> make_images(Context &context);
std::unique_ptr<Interop> make_interop(Context &context, Clock &clock, const DeviceInfo &info);
std::unique_ptr<MemoryHints> make_memory_hints(Context &context);
std::unique_ptr<Peers> make_peers(Context &context);
std::unique_ptr<VirtualMemory> make_virtual_memory(Context &context);

} // namespace scythe::backend::cuda
