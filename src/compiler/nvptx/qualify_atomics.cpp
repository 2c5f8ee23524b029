#include "compiler/nvptx/qualify_atomics.hpp"

#include "compiler/nvptx/target.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

using namespace llvm;

namespace scythe::nvptx {
namespace {

/// Empty for an operation that LLVM makes a loop of `atom.cas`, whose qualifiers it does keep.
StringRef instruction_for(AtomicRMWInst::BinOp operation) {
  switch (operation) {
  case AtomicRMWInst::Xchg:
    return "exch.b";
  case AtomicRMWInst::Add:
    return "add.u";
  case AtomicRMWInst::FAdd:
    return "add.f";
  case AtomicRMWInst::And:
    return "and.b";
  case AtomicRMWInst::Or:
    return "or.b";
  case AtomicRMWInst::Xor:
    return "xor.b";
  case AtomicRMWInst::Min:
    return "min.s";
  case AtomicRMWInst::Max:
    return "max.s";
  case AtomicRMWInst::UMin:
    return "min.u";
  case AtomicRMWInst::UMax:
    return "max.u";
  case AtomicRMWInst::UIncWrap:
    return "inc.u";
  case AtomicRMWInst::UDecWrap:
    return "dec.u";
  default:
    return "";
  }
}

StringRef semantics_of(AtomicOrdering ordering) {
  if (isAcquireOrStronger(ordering))
    return isReleaseOrStronger(ordering) ? "acq_rel" : "acquire";
  return isReleaseOrStronger(ordering) ? "release" : "relaxed";
}

StringRef scope_of(const AtomicRMWInst &update) {
  const StringRef name = *update.getContext().getSyncScopeName(update.getSyncScopeID());
  return name.empty() ? "sys" : name == "device" ? "gpu" : "cta";
}

StringRef space_of(const AtomicRMWInst &update) {
  const unsigned space = update.getPointerAddressSpace();
  return space == global_space ? ".global" : space == shared_space ? ".shared" : "";
}

/// PTX can add atomically, but would subtract with a loop.
void subtract_by_adding(AtomicRMWInst &update) {
  IRBuilder<> builder(&update);
  if (update.getOperation() == AtomicRMWInst::FSub) {
    update.setOperation(AtomicRMWInst::FAdd);
    update.setOperand(1, builder.CreateFNeg(update.getValOperand()));
  } else if (update.getOperation() == AtomicRMWInst::Sub) {
    update.setOperation(AtomicRMWInst::Add);
    update.setOperand(1, builder.CreateNeg(update.getValOperand()));
  }
}

void qualify(AtomicRMWInst &update) {
  subtract_by_adding(update);
  const DataLayout &layout = update.getDataLayout();
  const unsigned bits = layout.getTypeSizeInBits(update.getType());
  const StringRef instruction = instruction_for(update.getOperation());
  const bool is_plain = update.getOrdering() == AtomicOrdering::Monotonic &&
                        (scope_of(update) != "sys" || space_of(update) == ".shared");
  if (is_plain || instruction.empty() || (bits != 32 && bits != 64))
    return;

  IRBuilder<> builder(&update);
  if (update.getOrdering() == AtomicOrdering::SequentiallyConsistent)
    builder.CreateFence(update.getOrdering(), update.getSyncScopeID());
  Value *address = update.getPointerOperand();
  const auto register_of = [](unsigned width) { return width == 32 ? 'r' : 'l'; };
  InlineAsm *ptx = InlineAsm::get(
      FunctionType::get(update.getType(), {address->getType(), update.getType()}, false),
      formatv("atom.{0}.{1}{2}.{3}{4} $0, [$1], $2;", semantics_of(update.getOrdering()),
              scope_of(update), space_of(update), instruction, bits)
          .str(),
      formatv("={0},{1},{0},~{{memory}", register_of(bits),
              register_of(layout.getTypeSizeInBits(address->getType())))
          .str(),
      true);
  update.replaceAllUsesWith(builder.CreateCall(ptx, {address, update.getValOperand()}));
  update.eraseFromParent();
}

/// PTX has no atomic access to private memory, which no other thread can see anyway. Returns
/// whether it replaced the instruction.
bool relax_if_private(Instruction &instruction) {
  const auto as_private = [&]<typename Access>(Access *access) {
    return access && access->getPointerAddressSpace() == private_space ? access : nullptr;
  };
  if (auto *update = as_private(dyn_cast<AtomicRMWInst>(&instruction)))
    return lowerAtomicRMWInst(update);
  if (auto *exchange = as_private(dyn_cast<AtomicCmpXchgInst>(&instruction)))
    return lowerAtomicCmpXchgInst(exchange);
  if (auto *load = as_private(dyn_cast<LoadInst>(&instruction)))
    load->setAtomic(AtomicOrdering::NotAtomic);
  else if (auto *store = as_private(dyn_cast<StoreInst>(&instruction)))
    store->setAtomic(AtomicOrdering::NotAtomic);
  return false;
}

} // namespace

void qualify_atomics(Module &module) {
  for (Function &function : module)
    for (Instruction &instruction : make_early_inc_range(instructions(function)))
      if (!relax_if_private(instruction) && isa<AtomicRMWInst>(instruction))
        qualify(cast<AtomicRMWInst>(instruction));
}

} // namespace scythe::nvptx
