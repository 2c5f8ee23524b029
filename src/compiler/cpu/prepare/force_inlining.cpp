#include "compiler/cpu/prepare/force_inlining.hpp"

#include "compiler/common/limit_growth.hpp"
#include "compiler/kernel_ir/kernel.hpp"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

/// The most instructions that the repeated copies of one function may add to a caller.
constexpr std::uint64_t growth_limit = 12000;
/// A smaller function costs less to inline than to call for every lane.
constexpr std::uint64_t small_size = 200;

bool is_rare(const Function &function) {
  return function.hasFnAttribute(Attribute::Cold) && function.hasFnAttribute(Attribute::NoInline);
}

class Inliner {
public:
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
      const bool is_bulky = inner.size > small_size && inner.size * (count - 1) > growth_limit;
      if (!inner.needs_position && (is_bulky || is_rare(*callee) || stays_out_of_line(*callee)))
        kept_.insert(callee);
      if (!kept_.contains(callee))
        summary.size += inner.size * count;
    }
    return summaries_[&function] = summary;
  }

  bool is_kept(const Function &function) const { return kept_.contains(&function); }

private:
  DenseMap<const Function *, Summary> summaries_;
  SmallPtrSet<const Function *, 8> kept_;
};

} // namespace

void force_inlining(Module &module) {
  Inliner inliner;
  for (Function *kernel : kernels_of(module))
    inliner.visit(*kernel);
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
