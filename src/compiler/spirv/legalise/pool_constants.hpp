#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace llvm {
class Module;
} // namespace llvm

namespace scythe::spirv {

/// The constant data of a module's kernels, as scythe/abi/spirv_image.hpp stores it.
struct ConstantPool {
  std::string bytes;
  std::vector<std::uint32_t> relocations;
};

/// Moves every global variable to a pool whose address is a word of the launch, and turns constant
/// expressions into instructions. SPIR-V's own constant memory is out of a generic pointer's reach.
ConstantPool pool_constants(llvm::Module &module);

} // namespace scythe::spirv
