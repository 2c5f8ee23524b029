#pragma once

#include "compiler/frontend/options.hpp"

namespace llvm {
class Module;
} // namespace llvm

namespace scythe::frontend {

/// Answers the calls of abi/constants.hpp: each specialization constant gets a key made from its
/// symbol, and each kernel that asks gets a table of the keys that it reads.
void key_constants(llvm::Module &host, const Options &options);

} // namespace scythe::frontend
