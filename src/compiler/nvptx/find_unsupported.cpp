#include "compiler/nvptx/find_unsupported.hpp"

#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/nvptx/device_library.hpp"

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace scythe::nvptx {
namespace {

std::optional<std::string> problem_with(const Type *type) {
  type = type->getScalarType();
  if (!type->isX86_FP80Ty() && !type->isFP128Ty())
    return std::nullopt;
  return std::string("uses '") + (type->isFP128Ty() ? "__float128" : "long double") +
         "', which NVIDIA GPUs lack; use 'double'";
}

std::optional<std::string> problem_with(const Function &callee) {
  const StringRef name = callee.getName();
  if (name.starts_with("llvm.x86."))
    return "uses the x86 instruction '" + name.substr(std::size("llvm.x86")).str() +
           "', which NVIDIA GPUs lack";
  if (callee.getIntrinsicID() == Intrinsic::vastart)
    return "calls a function with variable arguments, which NVIDIA GPUs pass differently; use a "
           "variadic template";
  if (!callee.isDeclaration() || callee.isIntrinsic() || builtin_of(callee) ||
      depends_on_architecture(callee) || name == "vprintf" || name == "__nvvm_reflect")
    return std::nullopt;
  return "calls '" + demangle(name) +
         "', which no maths library for NVIDIA GPUs on this machine defines; they come with the "
         "CUDA toolkit and with the package libclc-22";
}

std::optional<std::string> problem_with(const Instruction &instruction) {
  SmallVector<const Value *> values(instruction.operand_values());
  values.push_back(&instruction);
  for (const Value *value : values)
    if (std::optional<std::string> problem = problem_with(value->getType()))
      return problem;
  const auto *call = dyn_cast<CallInst>(&instruction);
  if (call && call->getCalledFunction())
    return problem_with(*call->getCalledFunction());
  return std::nullopt;
}

std::optional<Finding> first_problem_in(const Function &function,
                                        SmallPtrSetImpl<const Function *> &seen) {
  if (!seen.insert(&function).second)
    return std::nullopt;
  for (const Instruction &instruction : instructions(function)) {
    std::optional<Finding> finding;
    const auto *call = dyn_cast<CallInst>(&instruction);
    if (std::optional<std::string> problem = problem_with(instruction))
      finding = Finding{*problem, {}};
    else if (call && call->getCalledFunction())
      finding = first_problem_in(*call->getCalledFunction(), seen);
    if (finding) {
      append_range(finding->frames, frames_of(instruction.getDebugLoc().get()));
      return finding;
    }
  }
  return std::nullopt;
}

} // namespace

std::optional<Finding> find_unsupported(const Function &kernel) {
  SmallPtrSet<const Function *, 16> seen;
  return first_problem_in(kernel, seen);
}

} // namespace scythe::nvptx
