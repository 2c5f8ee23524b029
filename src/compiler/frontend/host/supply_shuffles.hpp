#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace scythe::frontend {

/// Migrated programs bundle Intel's `dpct` or `syclcompat`, whose masked shuffles only throw unless
/// Intel's device compiler builds them. This gives those of up to 8 bytes a working body.
void supply_shuffles(llvm::Module &host);

} // namespace scythe::frontend
