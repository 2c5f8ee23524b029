#include "compiler/common/find_problem.hpp"

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

using namespace llvm;

namespace scythe {
namespace {

std::optional<Finding> first_problem_in(const Function &function, ProblemTest test,
                                        SmallPtrSetImpl<const Function *> &seen) {
  if (!seen.insert(&function).second)
    return std::nullopt;
  for (const Instruction &instruction : instructions(function)) {
    std::optional<Finding> finding;
    const auto *call = dyn_cast<CallInst>(&instruction);
    if (std::optional<std::string> problem = test(instruction))
      finding = Finding{*problem, {}};
    else if (call && call->getCalledFunction())
      finding = first_problem_in(*call->getCalledFunction(), test, seen);
    if (finding) {
      append_range(finding->frames, frames_of(instruction.getDebugLoc().get()));
      return finding;
    }
  }
  return std::nullopt;
}

} // namespace

std::optional<Finding> find_problem(const Function &kernel, ProblemTest test) {
  SmallPtrSet<const Function *, 16> seen;
  return first_problem_in(kernel, test, seen);
}

StringRef extended_real_in(const Instruction &instruction) {
  SmallVector<const Value *> values(instruction.operand_values());
  values.push_back(&instruction);
  for (const Value *value : values)
    if (const Type *type = value->getType()->getScalarType();
        type->isX86_FP80Ty() || type->isFP128Ty())
      return type->isFP128Ty() ? "__float128" : "long double";
  return "";
}

} // namespace scythe
