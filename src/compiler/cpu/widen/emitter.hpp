// The state of widening: what stands for each of the body's values in the vector function.
#pragma once

#include "compiler/common/leaves.hpp"
#include "compiler/cpu/analysis/shapes.hpp"
#include "compiler/cpu/isa.hpp"
#include "compiler/cpu/widen/call_forms.hpp"

#include <llvm/IR/IRBuilder.h>

namespace scythe::cpu {

/// The parts that a value has follow from its shape.
struct Wide {
  /// Lane 0's value, unless the shape is varying.
  llvm::Value *first = nullptr;
  /// Whether the stride is right this time, if it is inexact.
  llvm::Value *holds = nullptr;
  /// A vector for each leaf, unless the shape is exact.
  Leaves lanes = {};
};

/// Something that could not be done for all lanes at once.
struct SerialWork {
  std::string what;
  const llvm::DILocation *location;
};

class Emitter {
public:
  Emitter(llvm::Function &vector_body, const Shapes &shapes, const Isa &isa, FormFinder find_form);

  llvm::IRBuilder<> builder;
  const Shapes &shapes;
  const Isa &isa;
  const FormFinder find_form;
  const unsigned width;
  /// The active lanes. A block that touches memory or may trap always has at least one.
  llvm::Value *mask = nullptr;
  std::vector<SerialWork> serial_work;
  /// How many accesses have been written out for single lanes.
  unsigned unrolled_lanes = 0;
  /// More would cost minutes of compiling, and the instruction cache.
  static constexpr unsigned max_unrolled_lanes = 256;

  void define(const llvm::Value &original, Wide wide) { values_[&original] = std::move(wide); }

  /// The vector function's own, which is lane 0's.
  llvm::Value *input(Input input) const { return cpu::input(function_, input); }
  llvm::Value *first(llvm::Value *original) const;
  llvm::Value *holds(llvm::Value *original);
  Leaves leaves(llvm::Value *original);
  /// The vector for a value that is no composite.
  llvm::Value *lanes(llvm::Value *original) { return leaves(original).front(); }

  /// Lane 0's value moved on by `steps` times `stride`.
  llvm::Value *advance(llvm::Value *first, std::int64_t stride, llvm::Value *steps);
  /// The vector that starts with `first`.
  llvm::Value *spread(llvm::Value *first, std::int64_t stride);
  /// A copy of `original` with other operands.
  llvm::Instruction *copy(const llvm::Instruction &original,
                          llvm::function_ref<llvm::Value *(llvm::Value *)> operand_for);

  llvm::VectorType *vector_of(llvm::Type *type) const;
  llvm::Value *splat(llvm::Value *scalar) { return builder.CreateVectorSplat(width, scalar); }
  llvm::Value *slice(llvm::Value *vector, unsigned start, unsigned count);
  /// Applies `operation` to each run of `count` lanes, and joins the results.
  llvm::Value *by_register(unsigned count,
                           llvm::function_ref<llvm::Value *(unsigned start)> operation);

  static bool is_full(const llvm::Value *lane_mask);
  bool all_lanes_active() const { return is_full(mask); }
  llvm::Value *bits(llvm::Value *lane_mask);
  llvm::Value *any(llvm::Value *lane_mask) { return builder.CreateIsNotNull(bits(lane_mask)); }
  llvm::Value *all(llvm::Value *lane_mask);
  /// The conjunction of two scalar conditions, which is a constant if it can be.
  llvm::Value *both(llvm::Value *first, llvm::Value *second);
  /// The active lanes for which `condition` holds. It may be undefined in the others.
  llvm::Value *active_where(llvm::Value *condition);
  llvm::Value *active_or(llvm::Value *vector, llvm::Value *otherwise);

  llvm::AllocaInst *variable(llvm::Type *type);
  /// Room for one vector until the next call with the same `type` and `index`.
  llvm::AllocaInst *temporary(llvm::Type *type, unsigned index);

private:
  llvm::Function &function_;
  llvm::DenseMap<const llvm::Value *, Wide> values_;
  llvm::DenseMap<std::pair<llvm::Type *, unsigned>, llvm::AllocaInst *> temporaries_;
};

} // namespace scythe::cpu
