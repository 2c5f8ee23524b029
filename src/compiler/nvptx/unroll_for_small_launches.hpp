// A small launch has too few warps to hide the wait for memory, but registers to spare. So it gains
// from more trips at a time, which would cost a large launch its occupancy. Prefetching in their
// place gains nothing on an H200, and with many warps it loses much.
#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace scythe::nvptx {

bool gains_from_unrolling_further(llvm::Function &kernel);

/// Read-only loads must have been marked.
void unroll_for_small_launches(llvm::Function &kernel);

} // namespace scythe::nvptx
