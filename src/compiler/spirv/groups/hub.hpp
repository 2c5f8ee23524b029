#pragma once

#include <llvm/IR/IRBuilder.h>

namespace scythe::spirv {

/// What a work-item learns at the hub.
struct Turn {
  /// Whether it goes on from its halt now, or waits for another trip.
  llvm::Value *may_go;
  /// Whether the kernel has ended. It is the same for the whole work-group.
  llvm::Value *is_over;
};

/// Writes what happens at the hub, given whether the work-item has returned.
using Meeting = llvm::function_ref<Turn(llvm::IRBuilderBase &, llvm::Value *has_returned)>;

/// Makes the kernel one loop, which all the work-items of a group go round together. In each trip
/// an item runs from one of `halts` to another or to a return, and then comes to the hub, where
/// barriers are therefore safe. Each trip begins with one. Erases the halts.
void build_hub(llvm::Function &kernel, llvm::ArrayRef<llvm::CallInst *> halts, Meeting meeting);

llvm::SmallVector<llvm::ReturnInst *> returns_of(llvm::Function &function);

/// Work-group memory for the meeting. A kernel has one hub at most.
llvm::Value *hub_memory(llvm::IRBuilderBase &builder, std::uint64_t bytes);

} // namespace scythe::spirv
