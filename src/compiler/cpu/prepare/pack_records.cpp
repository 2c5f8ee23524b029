#include "compiler/cpu/prepare/pack_records.hpp"

#include "compiler/common/leaves.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

constexpr unsigned word_bits = 32;

/// The rest of an aligned word can be read, as of a `uchar3`, unless LLVM knows where objects end.
bool may_read_padding(const Instruction &access) {
  if (!isa<LoadInst>(access) || getLoadStoreAlignment(&access).value() * 8 < word_bits)
    return false;
  SmallVector<const Value *> objects;
  getUnderlyingObjects(getLoadStorePointerOperand(&access), objects, nullptr, /*MaxLookup=*/0);
  return none_of(objects, IsaPred<AllocaInst, GlobalValue>);
}

/// The words that hold the record, if its fields are smaller and fill them or may be taken to.
Type *words_of(const Instruction &access) {
  Type *type = getLoadStoreType(&access);
  const unsigned field_bits = type->getScalarSizeInBits();
  if (!type->isVectorTy() || (field_bits != 8 && field_bits != 16))
    return nullptr;
  const unsigned bits = type->getPrimitiveSizeInBits();
  if (bits % word_bits != 0 && !may_read_padding(access))
    return nullptr;
  Type *word = Type::getIntNTy(type->getContext(), word_bits);
  return bits <= word_bits ? word : FixedVectorType::get(word, divideCeil(bits, word_bits));
}

void pack_load(LoadInst &load, Type *packed) {
  IRBuilder<> builder(&load);
  Type *field = load.getType()->getScalarType();
  const unsigned bits = field->getScalarSizeInBits();
  Leaves fields;
  for (Value *word : split_leaves(
           builder, builder.CreateAlignedLoad(packed, load.getPointerOperand(), load.getAlign())))
    for (unsigned start = 0; start < word_bits; start += bits)
      fields.push_back(builder.CreateBitCast(
          builder.CreateTrunc(builder.CreateLShr(word, start), builder.getIntNTy(bits)), field));
  fields.truncate(cast<FixedVectorType>(load.getType())->getNumElements());
  load.replaceAllUsesWith(join_leaves(builder, load.getType(), fields));
  load.eraseFromParent();
}

void pack_store(StoreInst &store, Type *packed) {
  IRBuilder<> builder(&store);
  const unsigned bits = store.getValueOperand()->getType()->getScalarSizeInBits();
  Leaves words;
  for (auto [index, field] : enumerate(split_leaves(builder, store.getValueOperand()))) {
    const unsigned start = index * bits % word_bits;
    // A field that was never set must not spoil its neighbours.
    Value *number = builder.CreateBitCast(builder.CreateFreeze(field), builder.getIntNTy(bits));
    Value *part = builder.CreateShl(builder.CreateZExt(number, packed->getScalarType()), start);
    if (start == 0)
      words.push_back(part);
    else
      words.back() = builder.CreateOr(words.back(), part);
  }
  builder.CreateAlignedStore(join_leaves(builder, packed, words), store.getPointerOperand(),
                             store.getAlign());
  store.eraseFromParent();
}

} // namespace

void pack_records(Function &body) {
  for (Instruction &access : make_early_inc_range(instructions(body))) {
    if (!isa<LoadInst, StoreInst>(access) || access.isAtomic() || access.isVolatile())
      continue;
    Type *packed = words_of(access);
    if (auto *load = dyn_cast<LoadInst>(&access); load && packed)
      pack_load(*load, packed);
    else if (packed)
      pack_store(cast<StoreInst>(access), packed);
  }
}

} // namespace scythe::cpu
