#include "compiler/frontend/extract/find_obstacle.hpp"

#include "compiler/frontend/annotations.hpp"
#include "compiler/frontend/extract/expand_builtins.hpp"
#include "compiler/frontend/extract/map_maths.hpp"
#include "compiler/frontend/names.hpp"
#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/kernel_ir/call_graph.hpp"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace scythe::frontend {
namespace {

using Obstacle = std::optional<std::string>;

std::string quoted(const GlobalValue &global) { return "'" + plain_name(global.getName()) + "'"; }

Obstacle obstacle_in_variable(const GlobalVariable &variable) {
  if (variable.isThreadLocal())
    return "uses " + quoted(variable) + ", which is thread_local";
  if (variable.isConstant())
    return "uses " + quoted(variable) +
           ", whose value is in another file; define it as 'inline constexpr' in a header";
  return "uses the global variable " + quoted(variable) +
         ", which can change or is initialised at run time; capture a copy, or make it constexpr "
         "or a device_global";
}

/// `holder` is the constant variable whose initialiser holds `constant`, or null.
Obstacle obstacle_in_constant(const Constant &constant, const GlobalVariable *holder,
                              SmallPtrSetImpl<const Constant *> &seen) {
  if (isa<ConstantData, Function, BlockAddress>(constant) || !seen.insert(&constant).second)
    return std::nullopt;
  if (const auto *variable = dyn_cast<GlobalVariable>(&constant)) {
    if (variable->getName().starts_with("_ZTI"))
      return holder ? Obstacle() : "uses 'typeid' or 'dynamic_cast', which devices lack";
    if (variable->hasAttribute(device_global_attribute))
      return holder ? "uses " + quoted(*holder) + ", which holds the address of a device_global"
                    : Obstacle();
    if (variable->isDeclaration())
      return obstacle_in_variable(*variable);
    holder = variable;
  }
  for (const Value *part : constant.operand_values())
    if (Obstacle obstacle = obstacle_in_constant(*cast<Constant>(part), holder, seen))
      return obstacle;
  return std::nullopt;
}

SmallVector<unsigned> constant_parameters(const Function &callee) {
  if (callee.getName() == "__scythe_approximate")
    return {0};
  const std::optional<Builtin> builtin = builtin_of(callee);
  if (builtin == Builtin::group_memory)
    return {0, 1, 2};
  if (builtin == Builtin::has)
    return {0};
  if (builtin == Builtin::dot_bytes || builtin == Builtin::meet)
    return {3, 4};
  if (builtin == Builtin::warp_shuffle)
    return {4};
  if (builtin == Builtin::multiply_tiles)
    return {3, 4, 5, 6};
  if (builtin == Builtin::reduce || builtin == Builtin::read_texture ||
      builtin == Builtin::load_surface || builtin == Builtin::store_surface)
    return {1, 2};
  if (builtin == Builtin::atomic)
    return {2, 3};
  if (builtin == Builtin::compare_exchange)
    return {3};
  return {};
}

bool manages_heap(const Function &callee) {
  const std::string name = plain_name(callee.getName());
  return StringRef(name).starts_with("operator new") ||
         StringRef(name).starts_with("operator delete") ||
         is_contained({"malloc", "calloc", "realloc", "aligned_alloc", "free"}, name);
}

Obstacle obstacle_in_call(const CallBase &call) {
  if (call.isInlineAsm())
    return "uses inline assembly, which only the host can run";
  const Function *callee = call.getCalledFunction();
  if (!callee)
    return "calls a virtual function or a function pointer whose target is not known when "
           "compiling; pass a function object instead";
  if (!callee->isDeclaration())
    return std::nullopt;
  if (isa<VAStartInst>(call))
    return "takes C variable arguments, which devices lack; use a parameter pack";
  if (callee->isTargetIntrinsic())
    return "uses the host processor's intrinsic '" + callee->getName().str() + "'";
  // The address of a local variable is as good a key to group memory as that of a global one.
  for (const unsigned index : constant_parameters(*callee))
    if (!isa<Constant, AllocaInst>(call.getArgOperand(index)))
      return "calls " + quoted(*callee) + " with a variable where it needs a constant";
  if (callee->isIntrinsic() || builtin_of(*callee) || is_expanded_builtin(*callee) ||
      is_maths(*callee) || callee->getName() == "printf")
    return std::nullopt;
  if (callee->hasFnAttribute(external_attribute))
    return "calls " + quoted(*callee) + ", which no linked file defines as SYCL_EXTERNAL";
  if (manages_heap(*callee))
    return "calls " + quoted(*callee) + ", but devices have no heap; allocate before the launch";
  return "calls " + quoted(*callee) + ", which has no definition that a device can use";
}

/// A depth-first search, whose stack is the call chain.
class Search {
public:
  std::optional<Finding> visit(const Function &function) {
    active_.insert(&function);
    for (const Instruction &instruction : instructions(function))
      if (std::optional<Finding> finding = visit(instruction)) {
        append_range(finding->frames, frames_of(instruction.getDebugLoc()));
        return finding;
      }
    active_.erase(&function);
    cleared_.insert(&function);
    return std::nullopt;
  }

private:
  std::optional<Finding> visit(const Instruction &instruction) {
    if (Obstacle obstacle = obstacle_in(instruction))
      return Finding{std::move(*obstacle), {}};
    const Function *callee = callee_of(instruction);
    if (!callee || cleared_.contains(callee))
      return std::nullopt;
    if (active_.contains(callee))
      return Finding{"calls " + quoted(*callee) + " recursively, which devices cannot; use a loop",
                     {}};
    return visit(*callee);
  }

  SmallPtrSet<const Function *, 16> active_, cleared_;
};

} // namespace

Obstacle obstacle_in(const Instruction &instruction) {
  if (const auto *alloca = dyn_cast<AllocaInst>(&instruction); alloca && !alloca->isStaticAlloca())
    return "makes an array whose size is not known when compiling; give it a constant size";
  if (isa<IndirectBrInst>(instruction))
    return "uses a computed 'goto', which devices lack; use a 'switch'";
  // Only the identity of a key matters, so any variable may be one.
  if (called_builtin(instruction) != Builtin::group_memory) {
    SmallPtrSet<const Constant *, 8> seen;
    for (const Value *operand : instruction.operand_values())
      if (const auto *constant = dyn_cast<Constant>(operand))
        if (Obstacle obstacle = obstacle_in_constant(*constant, nullptr, seen))
          return obstacle;
  }
  const auto *call = dyn_cast<CallBase>(&instruction);
  return call ? obstacle_in_call(*call) : std::nullopt;
}

std::optional<Finding> find_obstacle(const Function &kernel) { return Search().visit(kernel); }

} // namespace scythe::frontend
