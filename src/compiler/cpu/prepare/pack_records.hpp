#pragma once

#include <llvm/IR/Function.h>

namespace scythe::cpu {

/// Accesses records of 8- and 16-bit fields, such as `uchar4`, as 32-bit words. Every instruction
/// set can mask and gather those, and shifts take them apart faster than shuffles do.
void pack_records(llvm::Function &body);

} // namespace scythe::cpu
