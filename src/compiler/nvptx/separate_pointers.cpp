#include "compiler/nvptx/separate_pointers.hpp"

#include "compiler/nvptx/mark_read_only.hpp"
#include "compiler/nvptx/variant.hpp"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/MDBuilder.h>

using namespace llvm;

namespace scythe::nvptx {
namespace {

/// Where in the closure the pointers are that an address may be based on.
using Bases = SmallVector<std::uint32_t, 2>;

struct Access {
  Instruction *instruction;
  Bases bases;
};

/// Null for what orders other accesses too.
const Value *plain_address_of(const Instruction &instruction) {
  if (instruction.isVolatile())
    return nullptr;
  if (const auto *update = dyn_cast<AtomicRMWInst>(&instruction))
    return update->getOrdering() == AtomicOrdering::Monotonic ? update->getPointerOperand()
                                                              : nullptr;
  return instruction.isAtomic() ? nullptr : getLoadStorePointerOperand(&instruction);
}

/// Empty unless all are known.
Bases bases_of(const Value *address, const Function &kernel) {
  SmallVector<const Value *> objects;
  getUnderlyingObjects(address, objects, nullptr, 0);
  Bases bases;
  for (const Value *object : objects) {
    const std::optional<std::uint32_t> offset = closure_offset_of(*object, kernel);
    if (!offset)
      return {};
    bases.push_back(*offset);
  }
  return bases;
}

SmallVector<Access> accesses_in(Function &kernel) {
  SmallVector<Access> accesses;
  for (Instruction &instruction : instructions(kernel))
    if (const Value *address = plain_address_of(instruction))
      if (Bases bases = bases_of(address, kernel); !bases.empty())
        accesses.push_back({&instruction, std::move(bases)});
  return accesses;
}

bool holds_up(const Access &write, const Access &read) {
  const auto *load = dyn_cast<LoadInst>(read.instruction);
  return load && write.instruction->mayWriteToMemory() &&
         none_of(write.bases, [&](std::uint32_t base) { return is_contained(read.bases, base); }) &&
         !is_restricted_from(*load, *write.instruction) &&
         isPotentiallyReachable(write.instruction, load);
}

void add_scopes(Instruction &access, unsigned kind, ArrayRef<Metadata *> scopes) {
  access.setMetadata(kind, MDNode::concatenate(access.getMetadata(kind),
                                               MDNode::get(access.getContext(), scopes)));
}

std::vector<abi::PtxPointer> give_each_base_a_scope(Function &kernel) {
  const SmallVector<Access> accesses = accesses_in(kernel);
  MapVector<std::uint32_t, bool> is_written;
  for (const auto &[instruction, bases] : accesses)
    for (const std::uint32_t base : bases)
      is_written[base] |= instruction->mayWriteToMemory();

  MDBuilder builder(kernel.getContext());
  MDNode *domain = builder.createAnonymousAliasScopeDomain();
  std::vector<abi::PtxPointer> pointers;
  SmallVector<Metadata *> scopes;
  for (const auto &[base, written] : is_written) {
    pointers.push_back({base, written});
    scopes.push_back(builder.createAnonymousAliasScope(domain));
  }
  for (const Access &access : accesses) {
    SmallVector<Metadata *> own;
    SmallVector<Metadata *> others;
    for (const auto [pointer, scope] : zip(pointers, scopes))
      (is_contained(access.bases, pointer.offset) ? own : others).push_back(scope);
    add_scopes(*access.instruction, LLVMContext::MD_alias_scope, own);
    add_scopes(*access.instruction, LLVMContext::MD_noalias, others);
  }
  return pointers;
}

} // namespace

std::optional<Entry> separate_pointers(const Entry &entry) {
  if (!may_have_variant(entry))
    return std::nullopt;
  const SmallVector<Access> accesses = accesses_in(*entry.function);
  if (none_of(accesses, [&](const Access &write) {
        return any_of(accesses, [&](const Access &read) { return holds_up(write, read); });
      }))
    return std::nullopt;

  Entry variant = copy_entry(entry, "_apart");
  variant.pointers_apart = give_each_base_a_scope(*variant.function);
  return variant;
}

} // namespace scythe::nvptx
