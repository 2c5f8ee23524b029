#pragma once

#include "compiler/kernel_ir/report.hpp"

namespace llvm {
class Function;
} // namespace llvm

namespace scythe::spirv {

/// The first thing that `kernel` or its callees do and SPIR-V cannot. Run it once the library is
/// linked, and maths and integers are expanded.
std::optional<Finding> find_unsupported(const llvm::Function &kernel);

} // namespace scythe::spirv
