#pragma once

#include <llvm/Support/Error.h>

#include <string>

namespace scythe {

/// Lowers the kernels in the bundles of a linked program, and returns an object file that holds
/// and registers their images; nothing if there are none. It prints its own diagnostics.
llvm::Expected<std::string> kernel_object_for(llvm::StringRef program,
                                              llvm::StringRef tool_directory);

} // namespace scythe
