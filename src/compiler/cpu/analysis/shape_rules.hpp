// The shape of one instruction, from the shapes of its operands.
#pragma once

#include "compiler/cpu/analysis/shape.hpp"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace llvm {
class Instruction;
class Value;
} // namespace llvm

namespace scythe::cpu {

/// What must hold at run time, of the lanes of operand 0, for a guessed stride to be right.
struct Guess {
  enum class Wrap { allowed, not_signed, not_unsigned };
  Wrap wrap = Wrap::allowed;
  /// The results for the first and the last lane must be as far apart as the stride says. That is
  /// enough because these operations are monotonic, with slope 1 or 0.
  bool ends_agree = false;

  bool is_needed() const { return wrap != Wrap::allowed || ends_agree; }
};

struct Derivation {
  Shape shape;
  Guess guess = {};
};

/// `instruction` is not a phi.
Derivation derive_shape(const llvm::Instruction &instruction, unsigned width,
                        llvm::function_ref<Shape(const llvm::Value *)> shape_of);

/// Whether the result of `extension` is its operand's value taken as signed.
bool extends_sign(const llvm::Instruction &extension);

} // namespace scythe::cpu
