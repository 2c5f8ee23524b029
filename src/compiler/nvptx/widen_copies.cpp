#include "compiler/nvptx/widen_copies.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace scythe::nvptx {
namespace {

constexpr std::uint64_t widest_access = 16;
constexpr std::uint64_t most_accesses = 16;

/// Loads everything before it stores anything, so it also serves for `memmove`.
void widen(MemIntrinsic &operation, std::uint64_t bytes) {
  auto *transfer = dyn_cast<MemTransferInst>(&operation);
  const Align to = commonAlignment(operation.getDestAlign().valueOrOne(), widest_access);
  const Align from =
      transfer ? commonAlignment(transfer->getSourceAlign().valueOrOne(), widest_access) : to;
  const std::uint64_t width = commonAlignment(std::max(to, from), bytes).value();
  if (std::min(to, from) < 4 || width < 4 || bytes > most_accesses * width)
    return;

  IRBuilder<> builder(&operation);
  Type *word = builder.getInt32Ty();
  Type *piece = width == 4 ? word : FixedVectorType::get(word, width / 4);
  const auto at = [&](Value *start, std::uint64_t offset) {
    return builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), start, offset);
  };
  const auto keep_scopes = [&](Instruction *access) {
    access->copyMetadata(operation, {LLVMContext::MD_alias_scope, LLVMContext::MD_noalias});
    return access;
  };
  SmallVector<Value *> pieces;
  for (std::uint64_t offset = 0; offset < bytes; offset += width)
    if (transfer)
      pieces.push_back(keep_scopes(builder.CreateAlignedLoad(
          piece, at(transfer->getRawSource(), offset), commonAlignment(from, offset))));
    else
      pieces.push_back(builder.CreateBitCast(
          builder.CreateVectorSplat(width, cast<MemSetInst>(operation).getValue()), piece));
  for (const auto [index, value] : enumerate(pieces))
    keep_scopes(builder.CreateAlignedStore(value, at(operation.getRawDest(), index * width),
                                           commonAlignment(to, index * width)));
  operation.eraseFromParent();
}

} // namespace

void widen_copies(Module &module) {
  for (Function &function : module)
    for (Instruction &instruction : make_early_inc_range(instructions(function)))
      if (auto *operation = dyn_cast<MemIntrinsic>(&instruction))
        if (const auto *length = dyn_cast<ConstantInt>(operation->getLength());
            length && !operation->isVolatile())
          widen(*operation, length->getZExtValue());
}

} // namespace scythe::nvptx
