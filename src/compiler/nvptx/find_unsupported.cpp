#include "compiler/nvptx/find_unsupported.hpp"

#include "compiler/common/find_problem.hpp"
#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/nvptx/device_library.hpp"

#include <llvm/Demangle/Demangle.h>

using namespace llvm;

namespace scythe::nvptx {
namespace {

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

std::optional<std::string> problem_in(const Instruction &instruction) {
  if (const StringRef type = extended_real_in(instruction); !type.empty())
    return "uses '" + type.str() + "', which NVIDIA GPUs lack; use 'double'";
  const auto *call = dyn_cast<CallInst>(&instruction);
  if (call && call->getCalledFunction())
    return problem_with(*call->getCalledFunction());
  return std::nullopt;
}

} // namespace

std::optional<Finding> find_unsupported(const Function &kernel) {
  return find_problem(kernel, problem_in);
}

} // namespace scythe::nvptx
