#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace scythe::cpu {

/// Makes a global of each private array that is filled with constants and then only read. Clang
/// does that itself unless the table has many zeros, as one of a stencil's directions has. Each
/// lane would fill a copy of its own, and what it read from there would seem to vary.
void share_constant_tables(llvm::Function &function);

} // namespace scythe::cpu
