// The annotations by which kernel attributes travel from the parser to the IR.
#pragma once

#include <llvm/ADT/StringRef.h>

namespace scythe::frontend {

inline constexpr llvm::StringLiteral sub_group_size_annotation = "scythe.sub_group_size";
inline constexpr llvm::StringLiteral work_group_size_annotation = "scythe.work_group_size";

} // namespace scythe::frontend
