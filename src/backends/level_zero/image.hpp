// Native images, which hold a copy of a SYCL image's texels.
#pragma once

#include "backends/level_zero/session.hpp"
#include "runtime/backend_interop.hpp"

namespace scythe::backend::level_zero {

/// Throws if the driver can tell that the image does not have that shape.
std::unique_ptr<OpaqueMemory> borrow_image(Session &session, ze_image_handle_t image,
                                           const MemoryShape &shape);
std::unique_ptr<OpaqueMemory> create_image(Session &session, const MemoryShape &shape);

} // namespace scythe::backend::level_zero
