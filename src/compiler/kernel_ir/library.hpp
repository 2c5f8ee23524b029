// Libraries of bitcode, of which a module takes what it calls.
#pragma once

#include <llvm/Support/Error.h>

#include <memory>

namespace llvm {
class Module;
} // namespace llvm

namespace scythe {

/// Reads the library at `path` lazily, and gives it the target and the flags of `user`.
llvm::Expected<std::unique_ptr<llvm::Module>> open_library(const llvm::Twine &path,
                                                           llvm::Module &user);

/// Defines, with internal linkage, those of `user`'s declarations that `library` has.
llvm::Error link_library(llvm::Module &user, std::unique_ptr<llvm::Module> library);

} // namespace scythe
