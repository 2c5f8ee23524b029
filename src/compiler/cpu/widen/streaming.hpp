// Accesses to arrays that the cache cannot hold.
#pragma once

#include "compiler/cpu/widen/emitter.hpp"

namespace scythe::cpu {

/// The processor cannot foresee a leap, but the next vector will make the same ones. The lanes of
/// `load` are adjacent, from `first` on.
void prefetch_for_next_vector(Emitter &out, const llvm::Instruction &load, llvm::Value *first);

/// The processor cannot follow a block that is read in stripes. So each vector prefetches its share
/// of a later group's block, in the order of memory. `load` has `stripes_mark`.
void prefetch_later_block(Emitter &out, const llvm::Instruction &load, llvm::Value *first);

/// Whether an access is a store that may be worth streaming.
bool is_streamable(Emitter &out, llvm::Instruction &access);

/// Whether, this time, it fills whole lines of an array that will not stay in the cache anyway.
llvm::Value *can_stream(Emitter &out, llvm::StoreInst &store);

/// Writes `records` past the cache. A plain store would first read each line from memory.
void stream(Emitter &out, llvm::StoreInst &store, llvm::Value *records);

} // namespace scythe::cpu
