#pragma once

#include <llvm/IR/Function.h>

namespace scythe::cpu {

/// Starts each floating-point vector at zero on the paths that give it no value. Idle lanes would
/// otherwise compute with whatever the register held. A small integer is a denormal, and Intel's
/// processors take over a hundred cycles to multiply one. It must follow the last `instcombine`.
void zero_unset_floats(llvm::Function &function);

} // namespace scythe::cpu
