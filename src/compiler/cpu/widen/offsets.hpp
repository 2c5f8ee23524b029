#pragma once

#include "compiler/cpu/widen/emitter.hpp"

namespace scythe::cpu {

/// Each lane's address is `base` plus `scale` times its index, which is signed.
struct Offsets {
  /// A scalar, unless the lanes' pointers have no common origin.
  llvm::Value *base;
  /// Of 32 bits wherever that is enough, which halves the work of a gather or of a test.
  llvm::Value *indices;
  std::uint64_t scale;
};

/// Computes the addresses of `access` afresh, so that a rare path keeps no vectors alive.
Offsets offsets_of(Emitter &out, llvm::Instruction &access);

struct Adjacency {
  /// Whether the active lanes' records lie where they would in an array of them.
  llvm::Value *holds;
  /// Where that array starts.
  llvm::Value *first;
};

/// Compares the lanes' addresses, unless their steps are too coarse ever to be adjacent.
std::optional<Adjacency> test_adjacency(Emitter &out, llvm::Instruction &access);

} // namespace scythe::cpu
