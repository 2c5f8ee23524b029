#include "compiler/cpu/prepare/force_inlining.hpp"

#include "compiler/common/limit_growth.hpp"
#include "compiler/kernel_ir/call_graph.hpp"
#include "compiler/kernel_ir/kernel.hpp"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

/// The most instructions that the repeated copies of one function may add to a caller.
constexpr std::uint64_t growth_limit = 12000;
/// The same for a function that takes no pointers, and so loses little by being called. All of its
/// calls in a kernel count, whichever function they are in.
constexpr std::uint64_t detached_growth_limit = 2500;
/// A smaller function costs less to inline than to call for every lane.
constexpr std::uint64_t small_size = 200;

bool takes_pointers(const Function &function) {
  return any_of(function.args(),
                [](const Argument &argument) { return argument.getType()->isPointerTy(); });
}

class Inliner {
public:
  void plan(Function &kernel) {
    summaries_.clear();
    call_sites_.clear();
    for (const Function *function : functions_reached(&kernel))
      for (const Instruction &instruction : instructions(*function))
        ++call_sites_[callee_of(instruction)];
    visit(kernel);
  }

  bool is_kept(const Function &function) const { return kept_.contains(&function); }

private:
  struct Summary {
    std::uint64_t size = 0;
    bool needs_position = false;
  };

  Summary visit(Function &function) {
    if (const auto found = summaries_.find(&function); found != summaries_.end())
      return found->second;

    Summary summary{.size = function.getInstructionCount()};
    MapVector<Function *, unsigned> call_counts;
    for (Instruction &instruction : instructions(function)) {
      const auto *call = dyn_cast<CallInst>(&instruction);
      if (const std::optional<Builtin> builtin = called_builtin(instruction))
        summary.needs_position |= needs_kernel(*builtin);
      else if (call && !call->getCalledFunction()->isDeclaration())
        ++call_counts[call->getCalledFunction()];
    }
    for (auto [callee, count] : call_counts) {
      const Summary inner = visit(*callee);
      summary.needs_position |= inner.needs_position;
      if (!inner.needs_position &&
          (is_bulky(*callee, inner.size, count) || is_rare(*callee) || stays_out_of_line(*callee)))
        kept_.insert(callee);
      if (!kept_.contains(callee))
        summary.size += inner.size * count;
    }
    return summaries_[&function] = summary;
  }

  bool is_bulky(const Function &callee, std::uint64_t size, unsigned count) const {
    return size > small_size && (size * (count - 1) > growth_limit ||
                                 (!takes_pointers(callee) &&
                                  size * (call_sites_.at(&callee) - 1) > detached_growth_limit));
  }

  DenseMap<const Function *, unsigned> call_sites_;
  DenseMap<const Function *, Summary> summaries_;
  SmallPtrSet<const Function *, 8> kept_;
};

} // namespace

bool is_shared_sampler(const Function &function) {
  return function.hasFnAttribute(Attribute::AlwaysInline) &&
         function.getName().starts_with("_ZN6scythe3abi9images_v1");
}

void force_inlining(Module &module) {
  Inliner inliner;
  for (Function *kernel : kernels_of(module))
    inliner.plan(*kernel);
  for (Function &function : module) {
    if (function.isDeclaration() || is_kernel(function))
      continue;
    function.removeFnAttr(Attribute::NoInline);
    function.removeFnAttr(Attribute::AlwaysInline);
    function.addFnAttr(inliner.is_kept(function) ? Attribute::NoInline : Attribute::AlwaysInline);
    for (User *user : function.users())
      if (auto *call = dyn_cast<CallInst>(user))
        call->removeFnAttr(Attribute::NoInline);
  }
}

} // namespace scythe::cpu
