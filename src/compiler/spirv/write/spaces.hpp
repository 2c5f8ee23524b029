#pragma once

#include <llvm/ADT/DenseMap.h>
#include <spirv/unified1/spirv.hpp>

#include <optional>

namespace llvm {
class Function;
class Instruction;
class Value;
} // namespace llvm

namespace scythe::spirv {

/// The storage class of each pointer in a function. Kernel IR has one address space, which is
/// SPIR-V's generic one; but a device reaches memory faster if it knows which kind that is.
class Spaces {
public:
  /// `is_entry` says that the parameters are those of scythe/abi/spirv_image.hpp.
  Spaces(const llvm::Function &function, bool is_entry);

  spv::StorageClass of(const llvm::Value *pointer) const;

private:
  /// Nothing while any class would do.
  std::optional<spv::StorageClass> known(const llvm::Value *pointer) const;
  std::optional<spv::StorageClass> infer(const llvm::Instruction &pointer) const;

  const llvm::Value *block_ = nullptr;
  llvm::DenseMap<const llvm::Value *, spv::StorageClass> spaces_;
};

} // namespace scythe::spirv
