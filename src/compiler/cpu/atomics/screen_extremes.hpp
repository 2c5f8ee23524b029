#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace scythe::cpu {

/// Makes each relaxed atomic minimum or maximum look before it locks. Most change nothing, and a
/// vector of lanes can look at once, at a line that stays in every core's cache.
void screen_extremes(llvm::Function &kernel);

} // namespace scythe::cpu
