#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace scythe::nvptx {

/// Leaves line directives, or nothing. Any more would mark the PTX `debug`, and the driver would
/// not optimise it.
void trim_debug_info(llvm::Module &module, bool keep_lines);

} // namespace scythe::nvptx
