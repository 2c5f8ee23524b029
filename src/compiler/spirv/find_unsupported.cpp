#include "compiler/spirv/find_unsupported.hpp"

#include "compiler/common/find_problem.hpp"
#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/kernel_ir/kernel.hpp"
#include "compiler/spirv/write/standard_library.hpp"

#include <scythe/abi/spirv_image.hpp>

#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace scythe::spirv {
namespace {

/// With room for every other word.
constexpr unsigned max_device_globals = abi::spirv_max_block_bytes / 8 - abi::spirv_word_count;

std::optional<std::string> problem_in(const Instruction &instruction) {
  if (const StringRef type = extended_real_in(instruction); !type.empty())
    return "uses '" + type.str() + "', which SPIR-V lacks; use 'double'";
  if (instruction.isAtomic() && any_of(instruction.operand_values(), [](const Value *operand) {
        return operand->getType()->getScalarSizeInBits() > 64;
      }))
    return "uses an atomic of more than 64 bits, which SPIR-V lacks";

  const auto *call = dyn_cast<CallInst>(&instruction);
  const Function *callee = call ? call->getCalledFunction() : nullptr;
  if (!callee || !callee->isDeclaration() || callee->getName().starts_with("__scythe_") ||
      isa<MemIntrinsic>(call) || standard_instruction(*call))
    return std::nullopt;
  return "calls '" + callee->getName().str() + "', which OpenCL's library lacks";
}

} // namespace

std::optional<Finding> find_unsupported(const Function &kernel) {
  if (const unsigned count = kernel_info(kernel).global_count; count > max_device_globals)
    return Finding{"is in a file with " + std::to_string(count) +
                       " device globals, and SPIR-V takes at most " +
                       std::to_string(max_device_globals) + "; put some of them in one struct",
                   {}};
  return find_problem(kernel, problem_in);
}

} // namespace scythe::spirv
