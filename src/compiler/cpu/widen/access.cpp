#include "compiler/cpu/widen/access.hpp"

#include "compiler/cpu/widen/lane_by_lane.hpp"
#include "compiler/cpu/widen/transpose.hpp"

#include <llvm/Analysis/VectorUtils.h>

using namespace llvm;

namespace scythe::cpu {

Access::Access(Emitter &out, Instruction &access)
    : out_(out), builder_(out.builder), access_(access), store_(dyn_cast<StoreInst>(&access)),
      address_(getLoadStorePointerOperand(&access)),
      type_(getLoadStoreType(&access)->getScalarType()),
      size_(access.getDataLayout().getTypeStoreSize(type_)),
      align_(commonAlignment(getLoadStoreAlignment(&access), size_)),
      fields_(leaves_of(getLoadStoreType(&access), access.getDataLayout()).size()) {}

Leaves Access::registers_of(ArrayRef<Value *> vectors) {
  Leaves registers;
  for (Value *vector : vectors)
    for (unsigned start = 0; start < cast<FixedVectorType>(vector->getType())->getNumElements();
         start += register_length())
      registers.push_back(out_.slice(vector, start, register_length()));
  return registers;
}

// One long vector would not do: between blocks, LLVM keeps any but a power of two as scalars.
Value *Access::bundle(ArrayRef<Value *> fields) {
  if (fields_ == 1)
    return fields.front();
  Value *array = PoisonValue::get(ArrayType::get(fields.front()->getType(), fields_));
  for (auto [index, field] : enumerate(fields))
    array = builder_.CreateInsertValue(array, field, index);
  return array;
}

Value *Access::from_records(Value *records) {
  if (fields_ == 1)
    return records;
  if (isPowerOf2_32(fields_))
    return bundle(split_fields(builder_, registers_of(records), fields_));
  Leaves fields;
  for (unsigned field = 0; field < fields_; ++field)
    fields.push_back(
        builder_.CreateShuffleVector(records, createStrideMask(field, fields_, out_.width)));
  return bundle(fields);
}

Value *Access::stored_records() {
  const Leaves fields = stored_fields();
  if (fields_ == 1)
    return fields.front();
  if (isPowerOf2_32(fields_))
    return concatenateVectors(builder_, join_fields(builder_, registers_of(fields), fields_));
  return builder_.CreateShuffleVector(concatenateVectors(builder_, fields),
                                      createInterleaveMask(out_.width, fields_));
}

Value *Access::in_a_loop() {
  const Leaves result = emit_lane_by_lane(out_, access_);
  return store_ ? nullptr : bundle(result);
}

// A tag that names a member of a struct is false of a vector, so only plain types keep theirs.
Instruction *Access::tagged(Instruction *wide) const {
  MDNode *tag = access_.getMetadata(LLVMContext::MD_tbaa);
  if (tag && tag->getOperand(0) == tag->getOperand(1) && !access_.hasMetadata(interleaved_mark))
    wide->setMetadata(LLVMContext::MD_tbaa, tag);
  return wide;
}

} // namespace scythe::cpu
