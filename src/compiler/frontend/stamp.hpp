#pragma once

#include "compiler/frontend/options.hpp"

namespace llvm {
class Module;
} // namespace llvm

namespace scythe::frontend {

/// Digits for a symbol's name. They differ between any two objects that can be linked together,
/// and with `contents`, yet not between two builds of one object.
std::string stamp_of(const llvm::Module &host, const Options &options,
                     llvm::StringRef contents = {});

} // namespace scythe::frontend
