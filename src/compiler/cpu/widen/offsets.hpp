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

/// A vector's lanes, cut into runs of equal length.
struct Runs {
  /// Whether the active lanes of each have the stride that was asked about.
  llvm::Value *are_regular;
  /// The address of each one's first lane.
  Leaves starts;
};

/// Compares the lanes' addresses, unless their steps are too coarse ever to have that `stride`.
std::optional<Runs> find_runs(Emitter &out, llvm::Instruction &access, std::uint64_t stride,
                              unsigned length);

} // namespace scythe::cpu
