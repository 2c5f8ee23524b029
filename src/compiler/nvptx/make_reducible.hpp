#pragma once

#include <llvm/IR/Module.h>

namespace scythe::nvptx {

/// Gives every loop one entry. The driver's optimiser can miscompile a loop that has two, as a
/// `goto` may make. Run it after LLVM's, which could add entries again.
void make_reducible(llvm::Module &module);

} // namespace scythe::nvptx
