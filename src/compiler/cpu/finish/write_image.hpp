#pragma once

#include "compiler/common/lowering.hpp"

#include <llvm/ADT/StringMap.h>

namespace scythe::cpu {

struct Runner {
  llvm::Function *function;
  std::uint64_t scratch_bytes_per_item;
};

/// Adds the table of `abi::CpuKernel`s under the image's symbol. Only what it reaches is kept.
void add_kernel_table(llvm::Module &module, const llvm::StringMap<Runner> &runners,
                      const LowerOptions &options);

/// Assembly that can stand in one file with the host's code, and with that of other images.
std::string write_image(llvm::Module &module, llvm::TargetMachine &machine,
                        const LowerOptions &options);

} // namespace scythe::cpu
