#pragma once

#include "compiler/kernel_ir/report.hpp"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace llvm {
class Function;
class Instruction;
} // namespace llvm

namespace scythe {

using ProblemTest = llvm::function_ref<std::optional<std::string>(const llvm::Instruction &)>;

/// The first instruction of `kernel` or its callees that `test` objects to, with the calls to it.
std::optional<Finding> find_problem(const llvm::Function &kernel, ProblemTest test);

/// "long double" or "__float128" if `instruction` takes or gives one; otherwise empty.
llvm::StringRef extended_real_in(const llvm::Instruction &instruction);

} // namespace scythe
