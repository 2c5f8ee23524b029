#include "compiler/cpu/prepare/share_constant_tables.hpp"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

constexpr std::uint64_t max_table_bytes = 4096;

struct Uses {
  SmallVector<Instruction *> reads;
  SmallVector<Instruction *> writes;
  SmallVector<Instruction *> lifetime_markers;
};

/// False if there is a use of another kind.
bool sort_uses(Value &pointer, Uses &uses) {
  return all_of(pointer.users(), [&](User *user) {
    auto *step = cast<Instruction>(user);
    if (isa<GetElementPtrInst>(step))
      return sort_uses(*step, uses);
    if (step->isLifetimeStartOrEnd())
      uses.lifetime_markers.push_back(step);
    else if (isa<LoadInst>(step))
      uses.reads.push_back(step);
    else if (isa<StoreInst, MemSetInst>(step))
      uses.writes.push_back(step);
    else
      return false;
    return !step->isVolatile() && !step->isAtomic();
  });
}

/// Empty unless they are constants.
SmallVector<std::uint8_t> bytes_written_by(const Instruction &write) {
  if (const auto *fill = dyn_cast<MemSetInst>(&write)) {
    const auto *byte = dyn_cast<ConstantInt>(fill->getValue());
    const auto *count = dyn_cast<ConstantInt>(fill->getLength());
    if (!byte || !count || count->getZExtValue() > max_table_bytes)
      return {};
    return SmallVector<std::uint8_t>(count->getZExtValue(), byte->getZExtValue());
  }
  const Value *value = write.getOperand(0);
  if (!isa<ConstantInt, ConstantFP>(value) || value->getType()->isVectorTy())
    return {};
  const APInt bits = isa<ConstantInt>(value) ? cast<ConstantInt>(value)->getValue()
                                             : cast<ConstantFP>(value)->getValue().bitcastToAPInt();
  SmallVector<std::uint8_t> bytes(divideCeil(bits.getBitWidth(), 8));
  StoreIntToMemory(bits, bytes.data(), bytes.size());
  return bytes;
}

/// Null unless all of `writes` store constants at fixed places.
Constant *contents_after(ArrayRef<Instruction *> writes, const AllocaInst &table) {
  const DataLayout &layout = table.getDataLayout();
  SmallVector<std::uint8_t> contents(table.getAllocationSize(layout).value());
  for (const Instruction *write : writes) {
    const SmallVector<std::uint8_t> bytes = bytes_written_by(*write);
    const Value *address = write->getOperand(isa<StoreInst>(write) ? 1 : 0);
    std::int64_t offset = 0;
    if (bytes.empty() || GetPointerBaseWithConstantOffset(address, offset, layout) != &table ||
        offset < 0 || offset + bytes.size() > contents.size())
      return nullptr;
    copy(bytes, contents.begin() + offset);
  }
  return ConstantDataArray::get(table.getContext(), contents);
}

void try_to_share(AllocaInst &table, const DominatorTree &dominators) {
  Uses uses;
  if (table.getAllocationSize(table.getDataLayout()).value() > max_table_bytes ||
      !sort_uses(table, uses) || uses.writes.empty() ||
      !all_equal(map_range(uses.writes, [](Instruction *write) { return write->getParent(); })))
    return;
  sort(uses.writes, [](const Instruction *a, const Instruction *b) { return a->comesBefore(b); });
  Constant *contents = contents_after(uses.writes, table);
  if (!contents || !all_of(uses.reads, [&](const Instruction *read) {
        return dominators.dominates(uses.writes.back(), read);
      }))
    return;

  auto *shared = new GlobalVariable(*table.getModule(), contents->getType(), /*isConstant=*/true,
                                    GlobalValue::PrivateLinkage, contents, "table");
  shared->setAlignment(table.getAlign());
  for (Instruction *step : concat<Instruction *>(uses.writes, uses.lifetime_markers))
    step->eraseFromParent();
  table.replaceAllUsesWith(shared);
  table.eraseFromParent();
}

} // namespace

void share_constant_tables(Function &function) {
  const DominatorTree dominators(function);
  const auto variables =
      filter_to_vector(make_pointer_range(function.getEntryBlock()), IsaPred<AllocaInst>);
  for (Instruction *variable : variables)
    try_to_share(*cast<AllocaInst>(variable), dominators);
}

} // namespace scythe::cpu
