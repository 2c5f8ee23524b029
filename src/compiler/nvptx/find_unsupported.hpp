#pragma once

#include "compiler/kernel_ir/report.hpp"

namespace llvm {
class Function;
} // namespace llvm

namespace scythe::nvptx {

/// The first thing that `kernel` or its callees do and PTX cannot. Run it once libraries are
/// linked.
std::optional<Finding> find_unsupported(const llvm::Function &kernel);

} // namespace scythe::nvptx
