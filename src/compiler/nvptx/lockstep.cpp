#include "compiler/nvptx/lockstep.hpp"

#include "compiler/kernel_ir/builtins.hpp"

#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace scythe::nvptx {
namespace {

void copy_for(IRBuilderBase &builder, Instruction &instruction, const Id &id,
              ValueToValueMapTy &copy_of) {
  if (called_builtin(instruction) == Builtin::global_id) {
    copy_of[&instruction] = id[constant_argument<unsigned>(cast<CallInst>(instruction), 0)];
    return;
  }
  Instruction *copy = instruction.clone();
  copy->insertInto(builder.GetInsertBlock(), builder.GetInsertPoint());
  RemapInstruction(copy, copy_of, RF_NoModuleLevelChanges | RF_IgnoreMissingLocals);
  copy_of[&instruction] = copy;
}

void copy_with_operands(IRBuilderBase &builder, Value *value, const Id &id,
                        ValueToValueMapTy &copy_of) {
  auto *instruction = dyn_cast<Instruction>(value);
  if (!instruction || copy_of.count(instruction))
    return;
  for (Value *operand : instruction->operand_values())
    copy_with_operands(builder, operand, id, copy_of);
  copy_for(builder, *instruction, id, copy_of);
  if (called_builtin(*instruction) != Builtin::global_id) {
    auto *copy = cast<Instruction>(copy_of[instruction]);
    copy->dropPoisonGeneratingAnnotations();
    copy->dropUBImplyingAttrsAndMetadata();
  }
}

} // namespace

Copies run_in_lockstep(IRBuilderBase &builder, BasicBlock &body, ArrayRef<Id> ids) {
  Copies copies(ids.size());
  for (Instruction &instruction : drop_end(body))
    if (!isa<NoAliasScopeDeclInst>(instruction))
      for (const auto [id, copy_of] : zip(ids, copies))
        copy_for(builder, instruction, id, copy_of);
  return copies;
}

Value *evaluate_for(IRBuilderBase &builder, Value *value, const Id &id) {
  ValueToValueMapTy copy_of;
  copy_with_operands(builder, value, id, copy_of);
  return builder.CreateFreeze(copy_of[value]);
}

Value *is_in_range(IRBuilderBase &builder, const Entry &entry, const Id &id) {
  SmallVector<Value *> tests;
  for (unsigned axis = 0; axis < entry.info.dimensions; ++axis)
    tests.push_back(builder.CreateICmpULT(id[axis], entry.word(abi::ptx_global_size + axis)));
  return builder.CreateAnd(tests);
}

} // namespace scythe::nvptx
