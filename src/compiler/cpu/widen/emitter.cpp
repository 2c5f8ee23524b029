#include "compiler/cpu/widen/emitter.hpp"

#include <llvm/Analysis/VectorUtils.h>

using namespace llvm;

namespace scythe::cpu {

Emitter::Emitter(Function &vector_body, const Shapes &shapes, const Isa &isa, FormFinder find_form)
    : builder(vector_body.getContext()), shapes(shapes), isa(isa), find_form(find_form),
      width(shapes.width()), function_(vector_body) {}

Value *Emitter::first(Value *original) const {
  return llvm::isa<Instruction, Argument>(original) ? values_.at(original).first : original;
}

Value *Emitter::holds(Value *original) {
  return shapes.of(original).exact ? builder.getTrue() : values_.at(original).holds;
}

// Vectors of exact shapes are made anew at each use, so that they are not live in between.
Leaves Emitter::leaves(Value *original) {
  const Shape shape = shapes.of(original);
  if (!shape.exact)
    return values_.at(original).lanes;
  Value *scalar = first(original);
  if (shape.is_uniform()) {
    Leaves vectors = split_leaves(builder, scalar);
    for (Value *&leaf : vectors)
      leaf = splat(leaf);
    return vectors;
  }
  return {spread(scalar, *shape.stride)};
}

Value *Emitter::spread(Value *first, std::int64_t stride) {
  Value *steps = builder.CreateStepVector(vector_of(builder.getInt64Ty()));
  return advance(first->getType()->isPointerTy() ? first : splat(first), stride, steps);
}

Value *Emitter::advance(Value *first, std::int64_t stride, Value *steps) {
  steps = builder.CreateZExt(steps, steps->getType()->getWithNewBitWidth(64));
  Value *distance = builder.CreateMul(steps, ConstantInt::getSigned(steps->getType(), stride));
  if (first->getType()->isPointerTy())
    return builder.CreatePtrAdd(first, distance);
  return builder.CreateAdd(first, builder.CreateTrunc(distance, first->getType()));
}

Instruction *Emitter::copy(const Instruction &original,
                           function_ref<Value *(Value *)> operand_for) {
  Instruction *result = original.clone();
  for (Use &operand : result->operands())
    operand.set(operand_for(operand));
  return builder.Insert(result, original.getName());
}

VectorType *Emitter::vector_of(Type *type) const { return FixedVectorType::get(type, width); }

Value *Emitter::slice(Value *vector, unsigned start, unsigned count) {
  return builder.CreateShuffleVector(vector, createSequentialMask(start, count, 0));
}

Value *Emitter::by_register(unsigned count, function_ref<Value *(unsigned)> operation) {
  SmallVector<Value *> parts;
  for (unsigned start = 0; start < width; start += count)
    parts.push_back(operation(start));
  return parts.size() == 1 ? parts.front() : concatenateVectors(builder, parts);
}

bool Emitter::is_full(const Value *lane_mask) {
  const auto *constant = dyn_cast<Constant>(lane_mask);
  return constant && constant->isAllOnesValue();
}

Value *Emitter::bits(Value *lane_mask) {
  return builder.CreateBitCast(lane_mask, builder.getIntNTy(width));
}

Value *Emitter::all(Value *lane_mask) {
  if (is_full(lane_mask))
    return builder.getTrue();
  return builder.CreateICmpEQ(bits(lane_mask), Constant::getAllOnesValue(builder.getIntNTy(width)));
}

Value *Emitter::both(Value *first, Value *second) {
  if (first == builder.getTrue())
    return second;
  return second == builder.getTrue() ? first : builder.CreateLogicalAnd(first, second);
}

Value *Emitter::active_where(Value *condition) {
  return all_lanes_active() ? condition : builder.CreateAnd(mask, builder.CreateFreeze(condition));
}

Value *Emitter::active_or(Value *vector, Value *otherwise) {
  return builder.CreateSelect(mask, vector, splat(otherwise));
}

AllocaInst *Emitter::variable(Type *type) {
  BasicBlock &entry = function_.getEntryBlock();
  return IRBuilder<>(&entry, entry.begin()).CreateAlloca(type);
}

AllocaInst *Emitter::temporary(Type *type, unsigned index) {
  AllocaInst *&room = temporaries_[{type, index}];
  if (!room) {
    room = variable(type);
    room->setAlignment(Align(isa.vector_bytes));
    room->setMetadata(temporary_mark, MDNode::get(type->getContext(), {}));
  }
  return room;
}

} // namespace scythe::cpu
