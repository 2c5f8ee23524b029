#include "compiler/frontend/host/mark_steps.hpp"

#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/kernel_ir/call_graph.hpp"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace scythe::frontend {
namespace {

/// A call that leads to a sub-group operation, or the top of a loop around one.
struct Step {
  Instruction *before;
  /// How many of the function's loops enclose it.
  unsigned depth;
};

/// In reverse post-order, which within one loop is an order that lanes in lockstep could follow.
SmallVector<Step> find_steps(Function &function, const FunctionSet &leading_to_operations) {
  const auto is_step = [&](const Instruction &instruction) {
    return leading_to_operations.contains(callee_of(instruction));
  };
  const auto has_step = [&](const BasicBlock *block) { return any_of(*block, is_step); };
  const DominatorTree dominators(function);
  const LoopInfo loops(dominators);

  SmallVector<Step> steps;
  for (BasicBlock *block : ReversePostOrderTraversal(&function)) {
    const unsigned depth = loops.getLoopDepth(block);
    if (loops.isLoopHeader(block) && any_of(loops.getLoopFor(block)->blocks(), has_step))
      steps.push_back({&*block->getFirstInsertionPt(), depth - 1});
    for (Instruction &instruction : *block)
      if (is_step(instruction))
        steps.push_back({&instruction, depth});
  }
  return steps;
}

void insert_marks(Function &function, ArrayRef<Step> steps) {
  Module &module = *function.getParent();
  IRBuilder builder(module.getContext());
  const auto call = [&](StringRef name, Type *result, ArrayRef<Value *> arguments) {
    const SmallVector<Type *> parameters(arguments.size(), builder.getInt32Ty());
    CallInst *made = builder.CreateCall(
        module.getOrInsertFunction(name, FunctionType::get(result, parameters, false)), arguments);
    made->setDoesNotThrow();
    return made;
  };

  builder.SetInsertPointPastAllocas(&function);
  Value *base = call("__scythe_step_depth", builder.getInt32Ty(), {});
  for (const auto [index, step] : enumerate(steps)) {
    builder.SetInsertPoint(step.before);
    call("__scythe_mark_step", builder.getVoidTy(),
         {builder.CreateAdd(base, builder.getInt32(step.depth)), builder.getInt32(index + 1)});
  }
  for (BasicBlock &block : function) {
    if (isa<ReturnInst>(block.getTerminator()) && !block.getTerminatingMustTailCall()) {
      builder.SetInsertPoint(block.getTerminator());
      call("__scythe_leave_steps", builder.getVoidTy(), {base});
    }
  }
}

} // namespace

void mark_steps(Module &host) {
  SmallVector<Function *> operations;
  for (Function &function : host)
    if (const std::optional<Builtin> builtin = builtin_of(function))
      if (is_sub_group_operation(*builtin))
        operations.push_back(&function);

  const FunctionSet leading_to_operations = functions_reaching(operations);
  for (Function *function : leading_to_operations) {
    if (function->isDeclaration())
      continue;
    // Lanes in a mere wrapper can be in only one place.
    if (const auto steps = find_steps(*function, leading_to_operations); steps.size() > 1)
      insert_marks(*function, steps);
  }
}

} // namespace scythe::frontend
