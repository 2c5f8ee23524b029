#pragma once

#include <llvm/Analysis/LoopInfo.h>

namespace scythe::nvptx {

/// In instructions, with those of inner loops.
inline std::size_t size_of(const llvm::Loop &loop) {
  std::size_t size = 0;
  for (const llvm::BasicBlock *block : loop.blocks())
    size += block->size();
  return size;
}

} // namespace scythe::nvptx
