#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace scythe::nvptx {

/// Marks as invariant, for the read-only cache, each load from global memory that no write of the
/// kernel can touch: there is none, or `restrict` says so.
void mark_read_only(llvm::Function &kernel);

} // namespace scythe::nvptx
