#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace scythe {

/// Drops each private copy of a part of the closure that is only read. Passing a captured structure
/// by value makes one, and with a variable index into it every work-item would really copy it.
void read_closure_in_place(llvm::Function &kernel);

} // namespace scythe
