#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace scythe::cpu {

/// Converts `double` to `half` by way of a `float` that is rounded to odd, which gives the same
/// bits. x86 has vector instructions for both steps, and a library call for the whole.
void narrow_through_float(llvm::Function &kernel);

} // namespace scythe::cpu
