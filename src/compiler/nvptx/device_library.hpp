#pragma once

#include "compiler/common/call_library.hpp"

namespace scythe::nvptx {

/// The device library asks this, and `emit_ptx` answers it for each architecture.
inline constexpr llvm::StringLiteral has_redux_function = "__scythe_has_redux";

inline constexpr llvm::StringLiteral tile_product_prefix = "__scythe_tile_product_";

/// Whether `emit_ptx` gives this declaration its meaning.
inline bool depends_on_architecture(const llvm::Value &value) {
  return value.getName() == has_redux_function || value.getName() == "llvm.nvvm.f2bf16.rn" ||
         value.getName().starts_with(tile_product_prefix);
}

} // namespace scythe::nvptx
