#pragma once

#include "compiler/cpu/analysis/schedule.hpp"
#include "compiler/cpu/analysis/shape_rules.hpp"
#include "compiler/cpu/body.hpp"

namespace scythe::cpu {

/// The shape of every value in a body, and its schedule. Each depends on the other: a branch on a
/// varying value makes lanes part, and a phi where they join again is varying.
class Shapes {
public:
  Shapes(llvm::Function &body, Variant variant);

  Shape of(const llvm::Value *value) const;
  /// The run-time test, if any, that `instruction` adds to those of its operands.
  Guess guess_of(const llvm::Instruction &instruction) const;

  const Schedule &schedule() const { return schedule_; }
  Variant variant() const { return variant_; }
  unsigned width() const { return variant_.width; }

private:
  void seed_inputs(const llvm::Function &body);
  std::optional<Shape> derive(const llvm::Instruction &instruction) const;
  bool update_shapes();

  Variant variant_;
  Schedule schedule_;
  llvm::DenseMap<const llvm::Value *, Shape> shapes_;
};

} // namespace scythe::cpu
