#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace scythe {

/// Turns masked operations into plain ballots, shuffles and barriers, for a target whose lanes run
/// in lockstep. Each then involves the members that are at that call. Returns whether it found any.
bool expand_meetings(llvm::Function &function);

} // namespace scythe
