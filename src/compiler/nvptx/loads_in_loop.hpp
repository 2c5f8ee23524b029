#pragma once

#include "compiler/nvptx/entry.hpp"

namespace scythe::nvptx {

/// Whether the kernel is to have `abi::ptx_loads_in_loop`.
bool loads_in_loop(const Entry &entry);

} // namespace scythe::nvptx
