#pragma once

#include <llvm/ADT/StringRef.h>

namespace llvm {
class Module;
} // namespace llvm

namespace scythe::cpu {

/// Replaces `exp`, `log`, `sin`, `fmod` and their kin, in all that may be widened, with the device
/// library's code. It is faster than libmvec's, whose `logf` and `exp10f` also miss SYCL's error
/// bounds.
void inline_maths(llvm::Module &module, llvm::StringRef library_directory);

} // namespace scythe::cpu
