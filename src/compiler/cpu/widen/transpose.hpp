#pragma once

#include <llvm/IR/IRBuilder.h>

#include <array>

namespace scythe::cpu {

/// Takes, for each lane, a vector of the same three or four 32-bit fields, and gives a vector of
/// all lanes for each field. It spells out shuffles that x86 has: left with one large shuffle, LLVM
/// needs several times as many instructions.
std::array<llvm::Value *, 4> transpose_quads(llvm::IRBuilderBase &builder,
                                             llvm::ArrayRef<llvm::Value *> lanes);

/// A shuffle of any number of `registers`, all of the length of `picks`, taken end to end.
llvm::Value *pick_elements(llvm::IRBuilderBase &builder, llvm::ArrayRef<llvm::Value *> registers,
                           llvm::ArrayRef<int> picks);

} // namespace scythe::cpu
