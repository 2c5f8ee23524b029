#include "compiler/common/leaves.hpp"

using namespace llvm;

namespace scythe {
namespace {

unsigned member_count(Type *type) {
  if (const auto *vector = dyn_cast<FixedVectorType>(type))
    return vector->getNumElements();
  return type->isStructTy() ? type->getStructNumElements() : type->getArrayNumElements();
}

Type *member_type(Type *type, unsigned index) {
  return type->getContainedType(type->isStructTy() ? index : 0);
}

Value *take_leaves(IRBuilderBase &builder, Type *type, ArrayRef<Value *> &leaves) {
  if (!is_composite(type))
    return leaves.consume_front();
  Value *whole = PoisonValue::get(type);
  for (unsigned index = 0; index < member_count(type); ++index) {
    Value *member = take_leaves(builder, member_type(type, index), leaves);
    whole = type->isVectorTy() ? builder.CreateInsertElement(whole, member, index)
                               : builder.CreateInsertValue(whole, member, index);
  }
  return whole;
}

} // namespace

SmallVector<Leaf, 1> leaves_of(Type *type, const DataLayout &layout) {
  if (type->isVoidTy())
    return {};
  if (!is_composite(type))
    return {{type, 0}};
  SmallVector<Leaf, 1> leaves;
  for (unsigned index = 0; index < member_count(type); ++index) {
    Type *member = member_type(type, index);
    const std::uint64_t offset =
        type->isStructTy() ? layout.getStructLayout(cast<StructType>(type))->getElementOffset(index)
                           : layout.getTypeAllocSize(member) * index;
    for (const Leaf &leaf : leaves_of(member, layout))
      leaves.push_back({leaf.type, offset + leaf.offset});
  }
  return leaves;
}

unsigned leaves_before(Type *type, ArrayRef<unsigned> path, const DataLayout &layout) {
  unsigned count = 0;
  for (unsigned step : path) {
    for (unsigned index = 0; index < step; ++index)
      count += leaves_of(member_type(type, index), layout).size();
    type = member_type(type, step);
  }
  return count;
}

Leaves split_leaves(IRBuilderBase &builder, Value *value) {
  Type *type = value->getType();
  if (type->isVoidTy())
    return {};
  if (!is_composite(type))
    return {value};
  Leaves leaves;
  for (unsigned index = 0; index < member_count(type); ++index)
    leaves.append(split_leaves(builder, type->isVectorTy()
                                            ? builder.CreateExtractElement(value, index)
                                            : builder.CreateExtractValue(value, index)));
  return leaves;
}

Value *join_leaves(IRBuilderBase &builder, Type *type, ArrayRef<Value *> leaves) {
  return take_leaves(builder, type, leaves);
}

} // namespace scythe
