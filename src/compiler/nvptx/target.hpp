#pragma once

#include <llvm/ADT/StringRef.h>

#include <cstdint>
#include <memory>

namespace llvm {
class Instruction;
class Module;
class TargetMachine;
} // namespace llvm

namespace scythe::nvptx {

enum AddressSpace : unsigned {
  generic_space = 0,
  global_space = 1,
  shared_space = 3,
  private_space = 5
};

/// Neither volatile nor atomic.
bool is_plain_global_load(const llvm::Instruction &instruction);

/// The most bytes that a kernel's parameters may take together.
inline constexpr std::uint64_t max_parameter_bytes = 32764;

/// The compute capability to generate code for, as 75 for "sm_75".
unsigned architecture_of(llvm::StringRef target);

/// It writes the oldest PTX that will do, so that old drivers can load it.
std::unique_ptr<llvm::TargetMachine> create_machine(unsigned architecture,
                                                    std::uint64_t parameter_bytes = 0);

/// Makes host IR, or a library's, into IR for `machine`. Both lay out data alike.
void retarget(llvm::Module &module, const llvm::TargetMachine &machine);

} // namespace scythe::nvptx
