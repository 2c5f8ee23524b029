#include "compiler/cpu/prepare/spread_private_memory.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/Utils/Local.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

/// Everything that is done with one variable's address.
struct Uses {
  SmallSetVector<Instruction *, 16> pointers;
  SmallSetVector<Instruction *, 16> accesses;
  /// The largest unit that no access starts or ends within.
  Align element = Align(8);
};

/// Null if the address escapes, or may be mixed with that of anything else.
std::optional<Uses> find_uses(AllocaInst &variable) {
  Uses uses;
  SmallVector<Instruction *> mixers;
  uses.element = std::min(uses.element, variable.getAlign());
  uses.pointers.insert(&variable);
  for (unsigned index = 0; index < uses.pointers.size(); ++index)
    for (Use &use : uses.pointers[index]->uses()) {
      auto *user = cast<Instruction>(use.getUser());
      if (isa<PHINode, SelectInst, ICmpInst>(user))
        mixers.push_back(user);
      if (isa<GetElementPtrInst, PHINode, SelectInst>(user)) {
        uses.pointers.insert(user);
      } else if (isa<LoadInst>(user) || (isa<StoreInst>(user) && use.getOperandNo() == 1)) {
        const std::uint64_t bits = user->getDataLayout().getTypeSizeInBits(getLoadStoreType(user));
        if (user->isAtomic() || bits % 8 != 0)
          return std::nullopt;
        uses.element =
            commonAlignment(std::min(uses.element, getLoadStoreAlignment(user)), bits / 8);
        uses.accesses.insert(user);
      } else if (!isa<ICmpInst>(user)) {
        return std::nullopt;
      }
    }
  for (Instruction *mixer : mixers)
    for (Value *operand : mixer->operands())
      if (operand->getType()->isPointerTy() && !isa<UndefValue>(operand) &&
          !uses.pointers.contains(dyn_cast<Instruction>(operand)))
        return std::nullopt;
  return uses;
}

void scale_offset(GetElementPtrInst &address, unsigned width) {
  IRBuilder<> builder(&address);
  Value *offset = emitGEPOffset(&builder, address.getDataLayout(), &address);
  address.replaceAllUsesWith(builder.CreatePtrAdd(
      address.getPointerOperand(), builder.CreateNSWMul(offset, builder.getInt64(width))));
  address.eraseFromParent();
}

/// Remakes `access` from accesses of one element each, since its elements are now `width` apart.
void split_access(Instruction &access, Align element, unsigned width) {
  IRBuilder<> builder(&access);
  Type *type = getLoadStoreType(&access);
  const unsigned bits = access.getDataLayout().getTypeSizeInBits(type);
  const unsigned element_bits = element.value() * 8;
  const auto mark = [](Instruction *piece) {
    piece->setMetadata(interleaved_mark, MDNode::get(piece->getContext(), {}));
    return piece;
  };
  if (bits == element_bits) {
    setLoadStoreAlignment(mark(&access), element);
    return;
  }

  auto *store = dyn_cast<StoreInst>(&access);
  Type *whole_type = builder.getIntNTy(bits);
  Type *piece_type = builder.getIntNTy(element_bits);
  Value *whole = store ? builder.CreateBitOrPointerCast(store->getValueOperand(), whole_type)
                       : ConstantInt::get(whole_type, 0);
  for (unsigned start = 0; start < bits; start += element_bits) {
    Value *address = builder.CreatePtrAdd(getLoadStorePointerOperand(&access),
                                          builder.getInt64(start / 8 * width));
    if (store) {
      mark(builder.CreateAlignedStore(
          builder.CreateTrunc(builder.CreateLShr(whole, start), piece_type), address, element));
      continue;
    }
    Value *piece =
        builder.CreateFreeze(mark(builder.CreateAlignedLoad(piece_type, address, element)));
    whole =
        builder.CreateOr(builder.CreateShl(builder.CreateZExt(piece, whole_type), start), whole);
  }
  if (!store)
    access.replaceAllUsesWith(builder.CreateBitOrPointerCast(whole, type));
  access.eraseFromParent();
}

void spread(AllocaInst &variable, unsigned width) {
  const std::uint64_t size =
      alignTo(variable.getAllocationSize(variable.getDataLayout()).value(), variable.getAlign());
  const std::optional<Uses> uses = find_uses(variable);
  if (uses) {
    for (Instruction *pointer : uses->pointers)
      if (auto *address = dyn_cast<GetElementPtrInst>(pointer))
        scale_offset(*address, width);
    for (Instruction *access : uses->accesses)
      split_access(*access, uses->element, width);
  }

  IRBuilder<> builder(&variable);
  AllocaInst *all = builder.CreateAlloca(ArrayType::get(builder.getInt8Ty(), size * width));
  all->setAlignment(std::max(variable.getAlign(), Align(64)));
  all->takeName(&variable);
  Function &body = *variable.getFunction();
  Value *lane = builder.CreateZExt(input(body, Input::lane), builder.getInt64Ty());
  variable.replaceAllUsesWith(builder.CreateInBoundsGEP(
      ArrayType::get(builder.getInt8Ty(), uses ? uses->element.value() : size), all, lane));
  variable.eraseFromParent();
}

} // namespace

void spread_private_memory(Function &body, unsigned width) {
  SmallVector<AllocaInst *> variables;
  for (Instruction &instruction : instructions(body))
    if (auto *variable = dyn_cast<AllocaInst>(&instruction))
      variables.push_back(variable);
  for (AllocaInst *variable : variables)
    spread(*variable, width);
}

} // namespace scythe::cpu
