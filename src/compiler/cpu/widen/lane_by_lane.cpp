#include "compiler/cpu/widen/lane_by_lane.hpp"

#include "compiler/cpu/structured.hpp"

using namespace llvm;

namespace scythe::cpu {
namespace {

/// A vector in memory, so that a loop can index it.
class LaneArray {
public:
  LaneArray(Emitter &out, Type *type, unsigned index) : out_(&out), type_(type), stored_(type) {
    // Vectors of other sizes are packed bit by bit.
    const unsigned bits = type->getPrimitiveSizeInBits();
    if (!type->isPointerTy())
      stored_ = out.builder.getIntNTy(std::max<unsigned>(8, PowerOf2Ceil(bits)));
    room_ = out.temporary(out.vector_of(stored_), index);
  }

  void set_all(Value *vector) const {
    out_->builder.CreateAlignedStore(pack(vector), room_, room_->getAlign());
  }
  Value *get_all() const {
    return unpack(
        out_->builder.CreateAlignedLoad(room_->getAllocatedType(), room_, room_->getAlign()));
  }
  void set(Value *lane, Value *value) const { out_->builder.CreateStore(pack(value), at(lane)); }
  Value *get(Value *lane) const { return unpack(out_->builder.CreateLoad(stored_, at(lane))); }

private:
  Value *at(Value *lane) const { return out_->builder.CreateInBoundsGEP(stored_, room_, lane); }

  Type *like(Value *value, Type *element) const {
    return value->getType()->getWithNewType(element);
  }
  Type *integer() const { return out_->builder.getIntNTy(type_->getPrimitiveSizeInBits()); }

  Value *pack(Value *value) const {
    if (type_ == stored_)
      return value;
    return out_->builder.CreateZExt(out_->builder.CreateBitCast(value, like(value, integer())),
                                    like(value, stored_));
  }

  Value *unpack(Value *value) const {
    if (type_ == stored_)
      return value;
    return out_->builder.CreateBitCast(out_->builder.CreateTrunc(value, like(value, integer())),
                                       like(value, type_));
  }

  Emitter *out_;
  Type *type_;
  Type *stored_;
  AllocaInst *room_;
};

void for_each_active_lane(Emitter &out, function_ref<void(Value *lane)> body) {
  auto &builder = out.builder;
  if (out.all_lanes_active()) {
    emit_loop(builder, builder.getInt64(0), builder.getInt64(out.width), 1, body);
    return;
  }
  Value *active = builder.CreateZExt(out.bits(out.mask), builder.getInt64Ty());
  BasicBlock *before = builder.GetInsertBlock();
  BasicBlock *after = add_block(builder, "lanes.done");
  BasicBlock *loop = add_block(builder, "lanes");
  builder.CreateBr(loop);
  builder.SetInsertPoint(loop);
  PHINode *left = builder.CreatePHI(active->getType(), 2);
  body(builder.CreateBinaryIntrinsic(Intrinsic::cttz, left, builder.getTrue()));
  Value *rest = builder.CreateAnd(left, builder.CreateSub(left, builder.getInt64(1)));
  left->addIncoming(active, before);
  left->addIncoming(rest, builder.GetInsertBlock());
  builder.CreateCondBr(builder.CreateIsNull(rest), after, loop);
  builder.SetInsertPoint(after);
}

} // namespace

Value *one_lane(Emitter &out, Value *value, unsigned lane,
                function_ref<bool(const Instruction &)> repeats, unsigned depth) {
  const Shape shape = out.shapes.of(value);
  if (shape.is_uniform())
    return out.first(value);
  if (shape.exact)
    return out.advance(out.first(value), *shape.stride, out.builder.getInt64(lane));
  const auto &source = *cast<Instruction>(value);
  if (depth == 0 || !repeats(source))
    return out.builder.CreateExtractElement(out.lanes(value), lane);
  return out.copy(source,
                  [&](Value *operand) { return one_lane(out, operand, lane, repeats, depth - 1); });
}

Leaves emit_lane_by_lane(Emitter &out, Instruction &instruction) {
  unsigned array_count = 0;
  SmallDenseMap<Value *, SmallVector<LaneArray, 1>> operands;
  for (Value *operand : instruction.operands()) {
    if (out.shapes.of(operand).exact || operands.contains(operand))
      continue;
    for (Value *vector : out.leaves(operand))
      operands[operand]
          .emplace_back(out, vector->getType()->getScalarType(), array_count++)
          .set_all(vector);
  }
  SmallVector<LaneArray, 1> results;
  for (const Leaf &leaf : leaves_of(instruction.getType(), instruction.getDataLayout())) {
    results.emplace_back(out, leaf.type, array_count++);
    // What was left in an idle lane might be a denormal, which Intel's processors are slow on.
    if (leaf.type->isFloatingPointTy() && !out.all_lanes_active())
      results.back().set_all(Constant::getNullValue(out.vector_of(leaf.type)));
  }

  for_each_active_lane(out, [&](Value *lane) {
    Instruction *scalar = out.copy(instruction, [&](Value *operand) {
      const Shape shape = out.shapes.of(operand);
      if (shape.is_uniform())
        return out.first(operand);
      if (shape.exact)
        return out.advance(out.first(operand), *shape.stride, lane);
      Leaves leaves;
      for (const LaneArray &array : operands[operand])
        leaves.push_back(array.get(lane));
      return join_leaves(out.builder, operand->getType(), leaves);
    });
    if (!instruction.use_empty())
      for (auto [array, leaf] : zip(results, split_leaves(out.builder, scalar)))
        array.set(lane, leaf);
  });

  Leaves vectors;
  for (const LaneArray &array : results)
    vectors.push_back(array.get_all());
  return vectors;
}

Leaves serialise(Emitter &out, Instruction &instruction, const Twine &what) {
  out.serial_work.push_back({what.str(), instruction.getDebugLoc().get()});
  return emit_lane_by_lane(out, instruction);
}

} // namespace scythe::cpu
