// Reading `abi::LaunchContext` from generated code.
#pragma once

#include "compiler/cpu/body.hpp"

#include <scythe/abi/builtins.hpp>
#include <scythe/abi/descriptor.hpp>

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/MDBuilder.h>

#include <cstddef>

namespace scythe::cpu {

/// Axes are those of a body whose lanes lie along `lane_axis`.
class LaunchContext {
public:
  LaunchContext(llvm::IRBuilderBase &builder, llvm::Value *address, unsigned lane_axis = 0)
      : builder_(builder), address_(address), lane_axis_(lane_axis) {}

  llvm::LoadInst *global_size(unsigned axis) { return size(offsetof(Fields, global_size), axis); }
  llvm::LoadInst *offset(unsigned axis) { return size(offsetof(Fields, global_offset), axis); }
  llvm::LoadInst *group_count(unsigned axis) { return size(offsetof(Fields, group_count), axis); }
  llvm::LoadInst *local_size(unsigned axis) { return size(offsetof(Fields, local_size), axis); }
  /// The same, known to be within the limit of an `nd_range`.
  llvm::LoadInst *nd_range_local_size(unsigned axis) {
    return limited(local_size(axis), abi::max_work_group_size + 1);
  }
  llvm::LoadInst *error() { return field(builder_.getPtrTy(), offsetof(Fields, error)); }
  llvm::LoadInst *globals() { return field(builder_.getPtrTy(), offsetof(Fields, globals)); }
  llvm::LoadInst *cache_bytes() {
    return field(builder_.getInt64Ty(), offsetof(Fields, cache_bytes));
  }

  /// Tells LLVM that `size` is above zero and below `end`.
  static llvm::LoadInst *limited(llvm::LoadInst *size, std::uint64_t end) {
    size->setMetadata(
        llvm::LLVMContext::MD_range,
        llvm::MDBuilder(size->getContext()).createRange(llvm::APInt(64, 1), llvm::APInt(64, end)));
    // Without this, LLVM forgets the range when it merges the load with a plain one.
    size->setMetadata(llvm::LLVMContext::MD_noundef, llvm::MDNode::get(size->getContext(), {}));
    return size;
  }

private:
  using Fields = abi::LaunchContext;

  llvm::LoadInst *size(std::size_t array, unsigned axis) {
    return field(builder_.getInt64Ty(), array + turned(axis, lane_axis_) * sizeof(std::uint64_t));
  }

  llvm::LoadInst *field(llvm::Type *type, std::size_t offset) {
    return builder_.CreateAlignedLoad(
        type, builder_.CreateInBoundsPtrAdd(address_, builder_.getInt64(offset)), llvm::Align(8));
  }

  llvm::IRBuilderBase &builder_;
  llvm::Value *address_;
  unsigned lane_axis_;
};

} // namespace scythe::cpu
