#include "compiler/frontend/extract/inline_obstacles.hpp"

#include "compiler/frontend/extract/find_obstacle.hpp"
#include "compiler/frontend/extract/simplify.hpp"
#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/kernel_ir/call_graph.hpp"
#include "compiler/kernel_ir/kernel.hpp"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace scythe::frontend {
namespace {

/// In instructions. Such a function is often what hides a value: a getter or a constructor.
constexpr unsigned small_function = 40;
/// Inlining can grow a kernel exponentially.
constexpr unsigned largest_kernel = 50'000;
constexpr unsigned most_rounds = 32;

FunctionSet obstructed_functions(Module &module) {
  SmallVector<Function *> sources;
  for (Function &function : module)
    if (any_of(instructions(function), [&](const Instruction &instruction) {
          return obstacle_in(instruction).has_value();
        }))
      sources.push_back(&function);
  return functions_reaching(sources);
}

bool is_recursive(Function &function) {
  const FunctionSet reached = functions_reached(&function);
  return any_of(calls_of(&function),
                [&](CallBase *call) { return reached.contains(call->getFunction()); });
}

/// Returns whether it inlined anything.
bool inline_calls(Function &kernel, const FunctionSet &obstructed) {
  SmallVector<CallBase *> calls;
  for (Instruction &instruction : instructions(kernel))
    if (auto *call = dyn_cast<CallBase>(&instruction))
      calls.push_back(call);

  DenseMap<Function *, bool> verdicts;
  const auto is_wanted = [&](Function &callee) {
    const auto [verdict, is_new] = verdicts.try_emplace(&callee);
    if (is_new)
      verdict->second =
          (obstructed.contains(&callee) || callee.getInstructionCount() <= small_function) &&
          !is_recursive(callee);
    return verdict->second;
  };

  bool changed = false;
  for (unsigned size = kernel.getInstructionCount(); !calls.empty() && size < largest_kernel;) {
    CallBase &call = *calls.pop_back_val();
    Function *callee = call.getCalledFunction();
    if (!callee || callee->isDeclaration() || !is_wanted(*callee))
      continue;
    InlineFunctionInfo inlined;
    if (!InlineFunction(call, inlined).isSuccess())
      continue;
    append_range(calls, inlined.InlinedCallSites);
    size += callee->getInstructionCount();
    changed = true;
  }
  return changed;
}

bool reaches_root_barrier(Function &kernel) {
  return any_of(functions_reached(&kernel), [](const Function *function) {
    return builtin_of(*function) == Builtin::root_barrier;
  });
}

/// A root barrier limits the size of every launch, so one in a dead branch must not count. Inlining
/// so early has its costs, and is tried on a copy first.
void remove_dead_root_barrier(Function &kernel) {
  const auto flatten = [](Function &function) {
    inline_calls(function, functions_reached(&function));
    propagate_values(function);
  };
  ValueToValueMapTy copies;
  Function &trial = *CloneFunction(&kernel, copies);
  flatten(trial);
  const bool is_dead = !reaches_root_barrier(trial);
  trial.eraseFromParent();
  if (!is_dead)
    return;
  // Inlined, a `restrict` parameter would become a promise that barriers break.
  for (Function *function : functions_reached(&kernel))
    for (Argument &argument : function->args())
      argument.removeAttr(Attribute::NoAlias);
  flatten(kernel);
}

} // namespace

void inline_obstacles(Module &module) {
  const FunctionSet obstructed = obstructed_functions(module);
  for (Function *kernel : kernels_of(module)) {
    if (!obstructed.contains(kernel))
      continue;
    // Each round may turn indirect calls into direct ones, for the next to inline.
    for (unsigned round = 0; round < most_rounds && find_obstacle(*kernel); ++round) {
      if (!inline_calls(*kernel, obstructed) && round > 0)
        break;
      propagate_values(*kernel);
    }
  }
  for (Function *kernel : kernels_of(module))
    if (reaches_root_barrier(*kernel))
      remove_dead_root_barrier(*kernel);
}

} // namespace scythe::frontend
