#pragma once

#include "compiler/cpu/body.hpp"
#include "compiler/cpu/isa.hpp"
#include "compiler/kernel_ir/report.hpp"

namespace scythe::cpu {

/// What a body made for some variant shows.
struct Trial {
  bool leaves_work_to_one;
  bool walks_own_rows;
  bool cuts_vectors;
  /// As `widened_cost` finds.
  double cost;
  /// By axis. Several rows should then take turns, or else the lanes lie along that axis.
  std::array<bool, 3> walks_columns;
  bool may_start_anywhere;
  /// As `chained_bytes` finds.
  unsigned chained_bytes;
};

struct Choice {
  /// The best first. The last is flat.
  llvm::SmallVector<Variant, 3> variants;
  /// Why that width, to follow "because".
  llvm::StringRef reason;
  /// Set, with no variants, if no width would be right.
  std::optional<Finding> obstacle = {};
  /// What the first variant showed, if it was tried.
  Trial trial = {};
};

/// Picks the widths of a kernel: its sub-group size if it can tell, and otherwise the fastest.
Choice choose_variants(llvm::Function &kernel, const Isa &isa,
                       llvm::function_ref<Trial(Variant)> try_out);

} // namespace scythe::cpu
