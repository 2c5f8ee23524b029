// The marks by which what the parser knows reaches the IR.
#pragma once

#include <llvm/ADT/StringRef.h>

namespace scythe::frontend {

// Texts of Clang's `annotate` attribute.
inline constexpr llvm::StringLiteral annotation_prefix = "scythe.";
inline constexpr llvm::StringLiteral sub_group_size_annotation = "scythe.sub_group_size";
inline constexpr llvm::StringLiteral work_group_size_annotation = "scythe.work_group_size";
inline constexpr llvm::StringLiteral aspects_annotation = "scythe.aspects";
/// Its arguments are pairs, of an offset in the closure and the value of the word there.
inline constexpr llvm::StringLiteral known_words_annotation = "scythe.known_words";
/// What `SYCL_EXTERNAL` expands to.
inline constexpr llvm::StringLiteral external_annotation = "scythe.external";

// String attributes in IR, which last through cloning and linking.
inline constexpr llvm::StringLiteral external_attribute = "scythe-external";
inline constexpr llvm::StringLiteral device_global_attribute = "scythe-device-global";

} // namespace scythe::frontend
