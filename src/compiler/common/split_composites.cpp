#include "compiler/common/split_composites.hpp"

#include "compiler/common/leaves.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace scythe {
namespace {

/// A longer copy becomes a loop if it is private, and otherwise stays a call.
constexpr std::uint64_t max_unrolled_pieces = 32;

Value *at_offset(IRBuilder<> &builder, Value *address, std::uint64_t offset) {
  return builder.CreateInBoundsPtrAdd(address, builder.getInt64(offset));
}

bool has_addressable_leaves(Type *type) {
  return is_composite(type) && !(type->isVectorTy() && type->getScalarSizeInBits() % 8 != 0);
}

bool split_load(IRBuilder<> &builder, LoadInst &load) {
  if (!has_addressable_leaves(load.getType()) || load.isAtomic())
    return false;
  Leaves values;
  for (const Leaf &leaf : leaves_of(load.getType(), load.getDataLayout()))
    values.push_back(builder.CreateAlignedLoad(
        leaf.type, at_offset(builder, load.getPointerOperand(), leaf.offset),
        commonAlignment(load.getAlign(), leaf.offset), load.isVolatile()));
  load.replaceAllUsesWith(join_leaves(builder, load.getType(), values));
  return true;
}

bool split_store(IRBuilder<> &builder, StoreInst &store) {
  Value *value = store.getValueOperand();
  if (!has_addressable_leaves(value->getType()) || store.isAtomic())
    return false;
  for (auto [leaf, part] :
       zip(leaves_of(value->getType(), store.getDataLayout()), split_leaves(builder, value)))
    builder.CreateAlignedStore(part, at_offset(builder, store.getPointerOperand(), leaf.offset),
                               commonAlignment(store.getAlign(), leaf.offset), store.isVolatile());
  return true;
}

/// LLVM merges accesses across a gap by masking the gap out, with a constant.
bool split_masked_access(IRBuilder<> &builder, IntrinsicInst &access) {
  const bool is_store = access.getIntrinsicID() == Intrinsic::masked_store;
  const auto *mask = dyn_cast<Constant>(access.getArgOperand(is_store + 1));
  if (!mask)
    return false;
  Value *whole = access.getArgOperand(is_store ? 0 : 2);
  Leaves values = split_leaves(builder, whole);
  for (auto [index, leaf, value] :
       enumerate(leaves_of(whole->getType(), access.getDataLayout()), values)) {
    if (mask->getAggregateElement(index)->isNullValue())
      continue;
    Value *address = at_offset(builder, access.getArgOperand(is_store), leaf.offset);
    const Align alignment =
        commonAlignment(access.getParamAlign(is_store).valueOrOne(), leaf.offset);
    if (is_store)
      builder.CreateAlignedStore(value, address, alignment);
    else
      value = builder.CreateAlignedLoad(leaf.type, address, alignment);
  }
  if (!is_store)
    access.replaceAllUsesWith(join_leaves(builder, access.getType(), values));
  return true;
}

bool split_bit_cast(IRBuilder<> &builder, BitCastInst &cast) {
  if (!cast.getSrcTy()->isVectorTy() && !cast.getDestTy()->isVectorTy())
    return false;
  const unsigned from_bits = cast.getSrcTy()->getScalarSizeInBits();
  const unsigned to_bits = cast.getDestTy()->getScalarSizeInBits();
  const Leaves sources = split_leaves(builder, cast.getOperand(0));
  Type *wider = builder.getIntNTy(std::max(from_bits, to_bits));

  Leaves results;
  for (unsigned start = 0; start < sources.size() * from_bits; start += to_bits) {
    Value *bits = ConstantInt::get(wider, 0);
    for (unsigned index = start / from_bits; index * from_bits < start + to_bits; ++index) {
      // One undefined element must not spoil its neighbours.
      Value *source =
          builder.CreateBitCast(builder.CreateFreeze(sources[index]), builder.getIntNTy(from_bits));
      source = builder.CreateZExt(source, wider);
      const unsigned position = index * from_bits;
      bits = builder.CreateOr(position < start ? builder.CreateLShr(source, start - position)
                                               : builder.CreateShl(source, position - start),
                              bits);
    }
    results.push_back(builder.CreateBitCast(builder.CreateTrunc(bits, builder.getIntNTy(to_bits)),
                                            cast.getDestTy()->getScalarType()));
  }
  cast.replaceAllUsesWith(join_leaves(builder, cast.getDestTy(), results));
  return true;
}

bool split_memory_call(IRBuilder<> &builder, MemIntrinsic &call) {
  const auto *length = dyn_cast<ConstantInt>(call.getLength());
  if (!length || length->isZero())
    return false;
  const auto *copy = dyn_cast<MemTransferInst>(&call);
  const auto is_private = [](const Value *address) {
    return isa<AllocaInst>(getUnderlyingObject(address));
  };

  // Most of what kernels copy is made of 32-bit values.
  const Align to = call.getDestAlign().valueOrOne();
  const Align from = copy ? copy->getSourceAlign().valueOrOne() : to;
  const Align piece = commonAlignment(std::min({to, from, Align(4)}), length->getZExtValue());
  const std::uint64_t count = length->getZExtValue() / piece.value();
  Type *type = builder.getIntNTy(piece.value() * 8);
  const auto read = [&](Value *index) -> Value * {
    if (copy)
      return builder.CreateAlignedLoad(type,
                                       builder.CreateInBoundsGEP(type, copy->getRawSource(), index),
                                       piece, call.isVolatile());
    return builder.CreateMul(
        builder.CreateZExt(cast<MemSetInst>(call).getValue(), type),
        ConstantInt::get(type, APInt::getSplat(piece.value() * 8, APInt(8, 1))));
  };
  const auto write = [&](Value *index, Value *value) {
    builder.CreateAlignedStore(value, builder.CreateInBoundsGEP(type, call.getRawDest(), index),
                               piece, call.isVolatile());
  };

  if (count <= max_unrolled_pieces) {
    Leaves values;
    for (std::uint64_t index = 0; index < count; ++index)
      values.push_back(read(builder.getInt64(index)));
    for (auto [index, value] : enumerate(values))
      write(builder.getInt64(index), value);
    return true;
  }
  if (isa<MemMoveInst>(call) ||
      !(is_private(call.getRawDest()) || (copy && is_private(copy->getRawSource()))))
    return false;
  const auto [inside, index] =
      SplitBlockAndInsertSimpleForLoop(builder.getInt64(count), call.getIterator());
  builder.SetInsertPoint(inside);
  write(index, read(index));
  return true;
}

bool split(Instruction &instruction) {
  IRBuilder<> builder(&instruction);
  if (auto *load = dyn_cast<LoadInst>(&instruction))
    return split_load(builder, *load);
  if (auto *store = dyn_cast<StoreInst>(&instruction))
    return split_store(builder, *store);
  if (auto *cast = dyn_cast<BitCastInst>(&instruction))
    return split_bit_cast(builder, *cast);
  if (auto *call = dyn_cast<MemIntrinsic>(&instruction))
    return split_memory_call(builder, *call);
  return is_masked_access(instruction) &&
         split_masked_access(builder, cast<IntrinsicInst>(instruction));
}

} // namespace

bool is_masked_access(const Instruction &instruction) {
  const auto *call = dyn_cast<IntrinsicInst>(&instruction);
  return call &&
         is_contained({Intrinsic::masked_load, Intrinsic::masked_store}, call->getIntrinsicID());
}

void split_composite(Instruction &instruction) {
  if (split(instruction))
    instruction.eraseFromParent();
}

void split_composites(Function &kernel) {
  for (Instruction *instruction : to_vector(make_pointer_range(instructions(kernel))))
    split_composite(*instruction);
}

} // namespace scythe
