#include "compiler/frontend/host/mark_steps.hpp"

#include "compiler/frontend/annotations.hpp"
#include "compiler/frontend/names.hpp"
#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/kernel_ir/call_graph.hpp"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Path.h>

using namespace llvm;

namespace scythe::frontend {
namespace {

/// A call that leads to a group operation, or the top of a loop around one.
struct Step {
  Instruction *before;
  /// How many of the function's loops enclose it.
  unsigned depth;
  /// The function of the headers, if this is where the user's code calls one.
  const Function *operation = nullptr;
};

/// Whether `instruction` calls code that we cannot see, and that may mark steps of its own.
bool leaves_the_file(const Instruction &instruction) {
  const auto *call = dyn_cast<CallBase>(&instruction);
  const Function *callee = callee_of(instruction);
  if (!callee)
    return call && call->isIndirectCall();
  return callee->isDeclaration() &&
         (callee->hasFnAttribute(external_attribute) ||
          (callee->getName().starts_with("_Z") && !is_library_name(callee->getName())));
}

const Function *operation_called(const Instruction &call) {
  const Function *callee = callee_of(call);
  const bool is_users = call.getDebugLoc() && !is_library_name(call.getFunction()->getName());
  return is_users && callee && is_library_name(callee->getName()) ? callee : nullptr;
}

/// SYCL's functions of a sub-group need all of it. Those of its parts, and CUDA's, do not.
bool needs_sub_group(const Function &operation) {
  const auto mentions = [&](StringRef type) { return operation.getName().contains(type); };
  constexpr StringLiteral parts[] = {"12ballot_group", "12tangle_group", "16fixed_size_group",
                                     "19opportunistic_group"};
  return mentions("9sub_group") && none_of(parts, mentions) &&
         plain_name(operation.getName()).starts_with("sycl::");
}

std::string site_of(const Step &step) {
  const DILocation &location = *step.before->getDebugLoc();
  return (plain_name(step.operation->getName()) + " at " +
          sys::path::filename(location.getFilename()) + ":" + Twine(location.getLine()))
      .str();
}

/// In reverse post-order, which within one loop is an order that lanes in lockstep could follow.
SmallVector<Step> find_steps(Function &function, const FunctionSet &leading_to_operations) {
  const auto is_step = [&](const Instruction &instruction) {
    return leading_to_operations.contains(callee_of(instruction)) || leaves_the_file(instruction);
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
        steps.push_back({&instruction, depth, operation_called(instruction)});
  }
  return steps;
}

void insert_marks(Function &function, ArrayRef<Step> steps) {
  Module &module = *function.getParent();
  IRBuilder builder(module.getContext());
  const auto call = [&](StringRef name, Type *result, ArrayRef<Value *> arguments) {
    const auto parameters = map_to_vector(arguments, std::mem_fn(&Value::getType));
    CallInst *made = builder.CreateCall(
        module.getOrInsertFunction(name, FunctionType::get(result, parameters, false)), arguments);
    made->setDoesNotThrow();
    return made;
  };

  builder.SetInsertPointPastAllocas(&function);
  Value *base = call("__scythe_step_depth", builder.getInt32Ty(), {});
  for (const auto [index, step] : enumerate(steps)) {
    builder.SetInsertPoint(step.before);
    Value *depth = builder.CreateAdd(base, builder.getInt32(step.depth));
    if (step.operation)
      call("__scythe_mark_call", builder.getVoidTy(),
           {depth, builder.getInt32(index + 1),
            builder.CreateGlobalString(site_of(step), "scythe.site"),
            builder.getInt32(needs_sub_group(*step.operation))});
    else
      call("__scythe_mark_step", builder.getVoidTy(), {depth, builder.getInt32(index + 1)});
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
      if (is_sub_group_operation(*builtin) || builtin == Builtin::work_group_barrier ||
          builtin == Builtin::root_barrier)
        operations.push_back(&function);

  const FunctionSet leading_to_operations = functions_reaching(operations);
  for (Function *function : leading_to_operations) {
    if (function->isDeclaration())
      continue;
    const SmallVector<Step> steps = find_steps(*function, leading_to_operations);
    // Lanes in a mere wrapper can be in only one place.
    if (steps.size() > 1 || any_of(steps, std::mem_fn(&Step::operation)))
      insert_marks(*function, steps);
  }
}

} // namespace scythe::frontend
