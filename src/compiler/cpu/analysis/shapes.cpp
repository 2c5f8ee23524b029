#include "compiler/cpu/analysis/shapes.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Support/KnownBits.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

LowBits low_bits_of(const KnownBits &known) {
  const unsigned count = std::min((known.Zero | known.One).countr_one(), known.getBitWidth() - 1);
  return LowBits::of(count, known.One.getRawData()[0]);
}

} // namespace

Shapes::Shapes(Function &body, Variant variant) : variant_(variant), schedule_(body) {
  seed_inputs(body);
  while (update_shapes())
    schedule_.plan([&](const BasicBlock &block) {
      const auto *branch = dyn_cast<BranchInst>(block.getTerminator());
      return branch && branch->isConditional() && !of(branch->getCondition()).is_uniform();
    });
}

void Shapes::seed_inputs(const Function &body) {
  for (const Argument &argument : body.args())
    shapes_[&argument] = Shape::uniform();
  Shape id = Shape::strided(1, LowBits::of(variant_.starts_anywhere ? 0 : Log2_32(width()), 0));
  id.no_signed_wrap = true;
  shapes_[input(body, Input::lane)] = Shape::strided(1, LowBits::of(31, 0));
  shapes_[input(body, Input::local_x)] = id;
  if (variant_.layout == Layout::rows)
    shapes_[input(body, Input::global_x)] = id;
}

Shape Shapes::of(const Value *value) const {
  if (const auto *number = dyn_cast<ConstantInt>(value); number && number->getType()->isIntegerTy())
    return Shape::uniform(low_bits_of(KnownBits::makeConstant(number->getValue())));
  return isa<Instruction, Argument>(value) ? shapes_.at(value) : Shape::uniform();
}

Guess Shapes::guess_of(const Instruction &instruction) const {
  return derive_shape(instruction, width(), [&](const Value *value) { return of(value); }).guess;
}

std::optional<Shape> Shapes::derive(const Instruction &instruction) const {
  const auto *phi = dyn_cast<PHINode>(&instruction);
  if (!phi)
    return derive_shape(instruction, width(), [&](const Value *value) { return of(value); }).shape;
  if (schedule_.stop_of(*phi->getParent()).joins)
    return Shape::varying();
  // Values from a back edge are unknown at first. Ignoring them is what lets a loop keep a stride.
  std::optional<Shape> result;
  for (const Value *incoming : phi->incoming_values())
    if (!isa<Instruction>(incoming) || shapes_.contains(incoming))
      result = result ? meet(*result, of(incoming)) : of(incoming);
  return result;
}

bool Shapes::update_shapes() {
  bool changed = false;
  for (const Stop &stop : schedule_.stops()) {
    if (!stop.block)
      continue;
    for (const Instruction &instruction : *stop.block) {
      Shape shape = derive(instruction).value();
      const auto old = shapes_.find(&instruction);
      if (old == shapes_.end() && shape.is_uniform() && instruction.getType()->isIntegerTy())
        shape.low = low_bits_of(computeKnownBits(&instruction, instruction.getDataLayout()));
      if (old != shapes_.end()) {
        // LLVM knows more of a uniform value's bits than our rules do.
        if (shape.is_uniform() && old->second.is_uniform())
          continue;
        shape = meet(shape, old->second);
        if (shape == old->second)
          continue;
      }
      shapes_[&instruction] = shape;
      changed = true;
    }
  }
  return changed;
}

} // namespace scythe::cpu
