#pragma once

#include <llvm/IR/IRBuilder.h>

namespace scythe::spirv {

/// What a work-item learns at the hub.
struct Turn {
  /// Whether it goes on from its halt now, or waits for another trip.
  llvm::Value *may_go;
  /// Whether it leaves the loop, as those that go round together must all do at once.
  llvm::Value *is_over;
};

/// Writes what happens at the hub, given whether the work-item has returned.
using Meeting = llvm::function_ref<Turn(llvm::IRBuilderBase &, llvm::Value *has_returned)>;

enum class Pace {
  /// Each work-item goes round by itself.
  apart,
  /// The whole work-group does. Each trip begins with a barrier, and the meeting may have more.
  together,
};

/// Makes the kernel one loop. In each trip a work-item runs from one of `halts` to another or to a
/// return, and then comes to the hub. Erases the halts.
void build_hub(llvm::Function &kernel, llvm::ArrayRef<llvm::CallInst *> halts, Pace pace,
               Meeting meeting);

llvm::SmallVector<llvm::ReturnInst *> returns_of(llvm::Function &function);

/// Work-group memory for the meeting. A kernel may ask once.
llvm::Value *hub_memory(llvm::IRBuilderBase &builder, std::uint64_t bytes);

} // namespace scythe::spirv
