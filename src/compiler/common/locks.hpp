#pragma once

namespace llvm {
class Function;
class Instruction;
} // namespace llvm

namespace scythe {

/// A loop that ends only when an atomic or volatile access sees the right value.
struct Spin {
  const llvm::Instruction *access = nullptr;
  /// Whether it may be taking a lock that another lane of the vector holds. That lane would wait at
  /// the loop's exit for this one, and so never release it.
  bool may_deadlock = false;
  /// Whether any loop takes a lock, even under a test that seems to pick one lane.
  bool takes_lock = false;
};

/// The kernel's worst spin, with a null access if it has none.
Spin find_spin(llvm::Function &kernel);

} // namespace scythe
