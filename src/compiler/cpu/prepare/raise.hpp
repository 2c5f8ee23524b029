#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace scythe::cpu {

/// Makes each `__scythe_raise` of a body fill in the launch's error record, and return.
void return_after_raising(llvm::Function &body);

} // namespace scythe::cpu
