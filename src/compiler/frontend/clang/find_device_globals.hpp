#pragma once

#include <llvm/ADT/StringSet.h>

#include <memory>

namespace clang {
class ASTConsumer;
} // namespace clang

namespace scythe::frontend {

/// Adds to `symbols` those of the `device_global` variables, in the source and in a precompiled
/// header. In IR nothing tells them from other variables.
std::unique_ptr<clang::ASTConsumer> find_device_globals(llvm::StringSet<> &symbols);

} // namespace scythe::frontend
