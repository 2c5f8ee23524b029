#include "compiler/nvptx/widen_copies.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/KnownBits.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace scythe::nvptx {
namespace {

constexpr std::uint64_t widest_access = 16;
constexpr std::uint64_t most_straight_accesses = 16;

class Widener {
public:
  explicit Widener(MemIntrinsic &operation)
      : operation_(operation), transfer_(dyn_cast<MemTransferInst>(&operation)),
        builder_(&operation), to_(operation.getDestAlign().valueOrOne()),
        from_(transfer_ ? transfer_->getSourceAlign().valueOrOne() : to_) {
    const unsigned zeros =
        computeKnownBits(operation.getLength(), operation.getDataLayout()).countMinTrailingZeros();
    width_ = std::min({std::max(to_, from_).value(), widest_access, 1UL << std::min(zeros, 32U)});
    Type *word = builder_.getInt32Ty();
    piece_ = width_ > 4 ? FixedVectorType::get(word, width_ / 4) : word;
  }

  void run() {
    if (std::min(to_, from_) < 4 || width_ < 4)
      return;
    const auto *length = dyn_cast<ConstantInt>(operation_.getLength());
    if (length && length->getZExtValue() <= most_straight_accesses * width_)
      move_straight(length->getZExtValue() / width_);
    else if (!isa<MemMoveInst>(operation_))
      move_in_loop();
    else
      return;
    operation_.eraseFromParent();
  }

private:
  /// Loads everything before it stores anything, so it also serves for `memmove`.
  void move_straight(std::uint64_t count) {
    SmallVector<Value *> pieces;
    while (pieces.size() < count)
      pieces.push_back(load(builder_.getInt64(pieces.size())));
    for (const auto [index, value] : enumerate(pieces))
      store(value, builder_.getInt64(index));
  }

  void move_in_loop() {
    Value *count = builder_.CreateLShr(operation_.getLength(), Log2_64(width_));
    Instruction *if_any =
        SplitBlockAndInsertIfThen(builder_.CreateIsNotNull(count), &operation_, false);
    const auto [body, index] = SplitBlockAndInsertSimpleForLoop(count, if_any->getIterator());
    builder_.SetInsertPoint(body);
    store(load(index), index);
  }

  Value *load(Value *index) {
    if (!transfer_)
      return builder_.CreateBitCast(
          builder_.CreateVectorSplat(width_, cast<MemSetInst>(operation_).getValue()), piece_);
    return with_scopes(builder_.CreateAlignedLoad(piece_, at(transfer_->getRawSource(), index),
                                                  commonAlignment(from_, width_)));
  }

  void store(Value *value, Value *index) {
    with_scopes(builder_.CreateAlignedStore(value, at(operation_.getRawDest(), index),
                                            commonAlignment(to_, width_)));
  }

  Value *at(Value *start, Value *index) { return builder_.CreateInBoundsGEP(piece_, start, index); }

  Instruction *with_scopes(Instruction *access) const {
    access->copyMetadata(operation_, {LLVMContext::MD_alias_scope, LLVMContext::MD_noalias});
    return access;
  }

  MemIntrinsic &operation_;
  MemTransferInst *transfer_;
  IRBuilder<> builder_;
  Align to_;
  Align from_;
  std::uint64_t width_;
  Type *piece_;
};

} // namespace

void widen_copies(Module &module) {
  SmallVector<MemIntrinsic *> operations;
  for (Function &function : module)
    for (Instruction &instruction : instructions(function))
      if (auto *operation = dyn_cast<MemIntrinsic>(&instruction);
          operation && !operation->isVolatile())
        operations.push_back(operation);
  for (MemIntrinsic *operation : operations)
    Widener(*operation).run();
}

} // namespace scythe::nvptx
