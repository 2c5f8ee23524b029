#pragma once

#include "compiler/cpu/body.hpp"

namespace scythe::cpu {

/// Makes each private variable `width` times as large, and points each lane at its own share.
/// Where all its accesses can be seen, the lanes' elements are interleaved, so that one index is
/// one vector; otherwise the lanes' copies follow each other.
void spread_private_memory(llvm::Function &body, unsigned width);

} // namespace scythe::cpu
