#pragma once

#include "runtime/backend_facets.hpp"

namespace scythe::backend::cpu {

/// The process's address space, which every CPU device shares.
VirtualMemory &address_space();

} // namespace scythe::backend::cpu
