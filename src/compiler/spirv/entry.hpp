#pragma once

#include "compiler/kernel_ir/kernel.hpp"

#include <scythe/abi/builtins.hpp>
#include <scythe/abi/spirv_image.hpp>

#include <string>

namespace llvm {
class IRBuilderBase;
class Value;
} // namespace llvm

namespace scythe::spirv {

/// What becomes one SPIR-V module: a kernel, or its copy for the device's own sub-groups.
struct Entry {
  llvm::Function *function = nullptr;
  /// The kernel's name in kernel IR.
  std::string symbol;
  KernelInfo info;
  /// The steps fill this in.
  abi::SpirvModule module{};

  unsigned sub_group_size() const {
    return info.sub_group_size != 0 ? info.sub_group_size : abi::max_sub_group_size;
  }
};

/// Stands for an `abi::SpirvWord` until `make_entry`. Any function may read an address.
llvm::Value *read_word(llvm::IRBuilderBase &builder, unsigned word);

/// Passes the addresses that called functions read down to them, as parameters.
void forward_words(llvm::Module &module);

/// Gives the kernel the parameters of scythe/abi/spirv_image.hpp, and takes from them its closure,
/// its words, its device globals and its local memory.
void make_entry(Entry &entry);

} // namespace scythe::spirv
