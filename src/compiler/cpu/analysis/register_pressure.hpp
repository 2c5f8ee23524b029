#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace scythe::cpu {

class Shapes;

/// Whether a kernel is likely to need only half of the vector registers. That holds of a small one,
/// and of a *formula*: one that is mostly floating-point arithmetic, whose polynomials are long
/// chains with few values live.
bool leaves_registers_free(llvm::Function &kernel, unsigned registers);

/// The most bytes that each lane keeps in registers in a body's innermost loops, if those would
/// gain from more lanes, and otherwise 0. They gain if each trip waits for a result of the last,
/// and all lanes make every trip without a gather.
unsigned chained_bytes(const Shapes &shapes);

} // namespace scythe::cpu
