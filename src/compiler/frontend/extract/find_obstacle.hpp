#pragma once

#include "compiler/kernel_ir/report.hpp"

namespace llvm {
class Function;
class Instruction;
} // namespace llvm

namespace scythe::frontend {

/// Why no device can run `instruction`, to follow "kernel ". It does not look inside a callee.
std::optional<std::string> obstacle_in(const llvm::Instruction &instruction);

/// The first thing that no device can do in `kernel` or in what it calls, with the call chain.
std::optional<Finding> find_obstacle(const llvm::Function &kernel);

} // namespace scythe::frontend
