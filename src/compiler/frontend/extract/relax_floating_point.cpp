#include "compiler/frontend/extract/relax_floating_point.hpp"

#include "compiler/kernel_ir/call_graph.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace scythe::frontend {
namespace {

Value *create_instruction(IRBuilder<> &builder, unsigned opcode, ConstrainedFPIntrinsic &call) {
  Value *first = call.getArgOperand(0);
  if (const auto *comparison = dyn_cast<ConstrainedFPCmpIntrinsic>(&call))
    return builder.CreateFCmp(comparison->getPredicate(), first, call.getArgOperand(1));
  if (Instruction::isCast(opcode))
    return builder.CreateCast(static_cast<Instruction::CastOps>(opcode), first, call.getType());
  return builder.CreateNAryOp(opcode, {first, call.getArgOperand(1)});
}

Value *unconstrained(ConstrainedFPIntrinsic &call) {
  IRBuilder<> builder(&call);
  const SmallVector<Value *> arguments(call.arg_begin(),
                                       call.arg_begin() + call.getNonMetadataArgCount());
  switch (call.getIntrinsicID()) {
#define INSTRUCTION(name, count, rounds, constrained)                                              \
  case Intrinsic::constrained:                                                                     \
    return create_instruction(builder, Instruction::name, call);
#define FUNCTION(name, count, rounds, constrained)                                                 \
  case Intrinsic::constrained:                                                                     \
    return builder.CreateIntrinsic(call.getType(), Intrinsic::name, arguments);
#include <llvm/IR/ConstrainedOps.def>
  default:
    llvm_unreachable("the table lists every constrained intrinsic");
  }
}

bool can_fuse(const Instruction &instruction) {
  return is_contained({Instruction::FAdd, Instruction::FSub, Instruction::FMul},
                      instruction.getOpcode());
}

} // namespace

void relax_floating_point(Module &module, const Options &options) {
  for (Function &function : module) {
    for (Instruction &instruction : make_early_inc_range(instructions(function)))
      if (auto *call = dyn_cast<ConstrainedFPIntrinsic>(&instruction))
        replace_call(*call, unconstrained(*call));
    for (Instruction &instruction : instructions(function))
      if (options.contract && can_fuse(instruction))
        instruction.setHasAllowContract(true);
  }
}

} // namespace scythe::frontend
