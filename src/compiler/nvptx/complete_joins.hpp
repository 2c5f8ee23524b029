#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace scythe::nvptx {

/// Before a join that a sub-group operation follows, adds a block that all lanes pass: also those
/// that `continue`, `break` or return. There they can vote on who goes on to the join.
///
/// Lanes must not be held there while the others may wait for them, at a barrier or a lock. Such a
/// join is left as it is.
void complete_joins(llvm::Function &kernel);

} // namespace scythe::nvptx
