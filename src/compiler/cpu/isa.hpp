#pragma once

#include <llvm/ADT/StringRef.h>

#include <algorithm>

namespace scythe::cpu {

inline constexpr unsigned cache_line_bytes = 64;

/// What the vectoriser needs to know of an instruction set.
struct Isa {
  llvm::StringRef name;
  llvm::StringRef features;
  unsigned vector_bytes;
  unsigned vector_registers;
  /// Whether every access can be masked, and scatters exist.
  bool has_mask_registers;

  /// How many of `width` lanes, each of `lane_bytes`, one instruction handles.
  unsigned lanes_per_register(unsigned width, unsigned lane_bytes) const {
    return std::min(width, vector_bytes / lane_bytes);
  }
};

// Without "fast-gather", LLVM turns each masked gather into a branch for every lane.
// "prfchw" allows prefetches for writing, which the few processors that lack them ignore.
inline constexpr Isa instruction_sets[] = {
    {"x86-64-v3", "+fast-gather,+prfchw", 32, 16, false},
    {"x86-64-v4", "-prefer-256-bit,+prfchw", 64, 32, true},
};

} // namespace scythe::cpu
