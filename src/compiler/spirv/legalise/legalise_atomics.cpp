#include "compiler/spirv/legalise/legalise_atomics.hpp"

#include "compiler/spirv/legalise/rewrite.hpp"

#include <llvm/Transforms/Utils/LowerAtomic.h>

using namespace llvm;

namespace scythe::spirv {
namespace {

bool is_word(const Type *type) { return type->isIntegerTy(32) || type->isIntegerTy(64); }

/// An atomic value of another type, seen as part of the word that holds it.
class Field {
public:
  Field(Builder &builder, Value *address, Type *type, SyncScope::ID scope)
      : builder_(builder), type_(type), scope_(scope), address_(address) {
    bits_ = builder.getIntNTy(builder.GetInsertBlock()->getDataLayout().getTypeSizeInBits(type));
    word_ = builder.getIntNTy(std::max(bits_->getBitWidth(), 32U));
    shift_ = ConstantInt::get(word_, 0);
    if (bits_ == word_)
      return;
    Value *offset = builder.CreateAnd(builder.CreatePtrToInt(address, builder.getInt64Ty()), 3);
    address_ = builder.CreatePtrAdd(address, builder.CreateNeg(offset));
    shift_ = builder.CreateShl(builder.CreateTrunc(offset, word_), 3);
  }

  Value *load(AtomicOrdering ordering) { return extract(load_word(ordering)); }

  /// Stores what `change` makes of the value, and returns the value from before.
  Value *update(AtomicOrdering ordering, function_ref<Value *(Value *)> change) {
    Value *first = load_word(AtomicOrdering::Monotonic);
    BasicBlock *before = builder_.GetInsertBlock();
    BasicBlock *after = before->splitBasicBlock(builder_.GetInsertPoint());
    BasicBlock *loop = before->splitBasicBlock(before->getTerminator(), "retry");
    loop->getTerminator()->eraseFromParent();
    builder_.SetInsertPoint(loop);

    // Until the loop is whole, `first` stands for what it finds: an unknown value as well.
    PHINode *seen = builder_.CreatePHI(word_, 2);
    seen->addIncoming(first, before);
    seen->addIncoming(first, loop);
    Value *old = extract(seen);
    Value *outcome = builder_.CreateAtomicCmpXchg(
        address_, seen, insert(seen, change(old)), alignment(), ordering,
        AtomicCmpXchgInst::getStrongestFailureOrdering(ordering), scope_);
    seen->setIncomingValue(1, builder_.CreateExtractValue(outcome, 0));
    builder_.CreateCondBr(builder_.CreateExtractValue(outcome, 1), after, loop);
    builder_.SetInsertPoint(after->begin());
    return old;
  }

private:
  Align alignment() const { return Align(word_->getBitWidth() / 8); }

  Value *load_word(AtomicOrdering ordering) {
    LoadInst *load = builder_.CreateAlignedLoad(word_, address_, alignment());
    load->setAtomic(ordering, scope_);
    return load;
  }

  Value *extract(Value *word) {
    return builder_.CreateBitOrPointerCast(
        builder_.CreateTrunc(builder_.CreateLShr(word, shift_), bits_), type_);
  }

  Value *insert(Value *word, Value *value) {
    const auto place = [&](Value *bits) {
      return builder_.CreateShl(builder_.CreateZExt(bits, word_), shift_);
    };
    Value *rest =
        builder_.CreateAnd(word, builder_.CreateNot(place(Constant::getAllOnesValue(bits_))));
    return builder_.CreateOr(rest, place(builder_.CreateBitOrPointerCast(value, bits_)));
  }

  Builder &builder_;
  Type *type_;
  SyncScope::ID scope_;
  Value *address_;
  IntegerType *bits_, *word_;
  Value *shift_;
};

Value *legalise(Builder &builder, Instruction &instruction) {
  if (!instruction.isAtomic() || isa<FenceInst>(instruction))
    return nullptr;
  const SyncScope::ID scope = *getAtomicSyncScopeID(&instruction);
  const auto field_of = [&](auto *access, Type *type) {
    return Field(builder, access->getPointerOperand(), type, scope);
  };

  if (auto *load = dyn_cast<LoadInst>(&instruction))
    return is_word(load->getType()) ? nullptr
                                    : field_of(load, load->getType()).load(load->getOrdering());
  if (auto *store = dyn_cast<StoreInst>(&instruction)) {
    Value *value = store->getValueOperand();
    if (is_word(value->getType()))
      return nullptr;
    return field_of(store, value->getType()).update(store->getOrdering(), [&](Value *) {
      return value;
    });
  }
  if (auto *update = dyn_cast<AtomicRMWInst>(&instruction)) {
    const AtomicRMWInst::BinOp operation = update->getOperation();
    if (is_word(update->getType()) && operation <= AtomicRMWInst::UMin &&
        operation != AtomicRMWInst::Nand)
      return nullptr;
    return field_of(update, update->getType()).update(update->getOrdering(), [&](Value *old) {
      return buildAtomicRMWValue(operation, builder, old, update->getValOperand());
    });
  }

  auto &exchange = cast<AtomicCmpXchgInst>(instruction);
  Value *expected = exchange.getCompareOperand();
  if (is_word(expected->getType()))
    return nullptr;
  Value *is_equal = nullptr;
  Value *found = field_of(&exchange, expected->getType())
                     .update(exchange.getSuccessOrdering(), [&](Value *old) {
                       is_equal = builder.CreateICmpEQ(old, expected);
                       return builder.CreateSelect(is_equal, exchange.getNewValOperand(), old);
                     });
  return builder.CreateInsertValue(
      builder.CreateInsertValue(PoisonValue::get(exchange.getType()), found, 0), is_equal, 1);
}

} // namespace

void legalise_atomics(Module &module) { rewrite_each(module, legalise); }

} // namespace scythe::spirv
