#pragma once

#include "backends/opencl/device.hpp"
#include "runtime/backend_opencl.hpp"

namespace scythe::backend::opencl {

std::unique_ptr<OpenClInterop> make_interop(OpenClDevice &device);

template <typename Handle> Handle as(NativeHandle handle) {
  return reinterpret_cast<Handle>(handle);
}
inline NativeHandle to_handle(const void *object) { return reinterpret_cast<NativeHandle>(object); }

} // namespace scythe::backend::opencl
