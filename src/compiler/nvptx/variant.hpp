// What the steps share that make an `abi::PtxVariant`: a copy of a kernel that assumes something of
// its captured pointers, which the back end tests at each launch.
#pragma once

#include "compiler/nvptx/entry.hpp"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringSet.h>

#include <optional>

namespace scythe::nvptx {

bool may_have_variant(const Entry &entry);

llvm::StringSet<> symbols_with_variants(llvm::ArrayRef<Entry> entries);

/// It becomes a variant once it has a condition.
Entry copy_entry(const Entry &entry, llvm::StringRef suffix);

/// Where in the closure `pointer` was read from, if it was.
std::optional<std::uint32_t> closure_offset_of(const llvm::Value &pointer,
                                               const llvm::Function &kernel);

} // namespace scythe::nvptx
