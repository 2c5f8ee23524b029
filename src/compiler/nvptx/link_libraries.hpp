#pragma once

#include <llvm/ADT/StringRef.h>

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace scythe::nvptx {

/// Defines the maths that PTX has no instruction for, from the CUDA toolkit's libdevice or else
/// from libclc, and links our own device library from `library_directory`. What none of them has
/// stays a declaration.
void link_libraries(llvm::Module &module, const llvm::TargetMachine &machine,
                    llvm::StringRef library_directory);

} // namespace scythe::nvptx
