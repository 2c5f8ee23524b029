#pragma once

#include "compiler/spirv/write/body.hpp"

namespace scythe::spirv {

/// Writes `instruction` if it computes a value from values alone, and returns whether it does.
bool write_arithmetic(Body &body, const llvm::Instruction &instruction);

} // namespace scythe::spirv
