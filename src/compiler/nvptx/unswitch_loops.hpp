#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace scythe::nvptx {

/// Copies each short inner loop that keeps testing a captured value, and tests it once instead.
/// LLVM leaves GPU loops alone because a warp might run both copies, but on a captured value all
/// threads agree. Returns whether there was one.
bool unswitch_loops(llvm::Function &kernel);

} // namespace scythe::nvptx
