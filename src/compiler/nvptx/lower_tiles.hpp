#pragma once

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace scythe::nvptx {

/// Turns each `__scythe_multiply_tiles` into a call of a tile product: a function of registers that
/// stays undefined, so that one optimised kernel serves every architecture.
void lower_tiles(llvm::Function &kernel);

/// Defines the tile products with the `mma` instructions that `architecture` has, to be inlined.
/// Where it has none they are shuffles and ordinary arithmetic.
void define_tile_products(llvm::Module &module, unsigned architecture);

} // namespace scythe::nvptx
