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

/// A vector for each field of the records that fill `registers`. `fields` is a power of two, and
/// each register costs its logarithm in shuffles.
llvm::SmallVector<llvm::Value *> split_fields(llvm::IRBuilderBase &builder,
                                              llvm::ArrayRef<llvm::Value *> registers,
                                              unsigned fields);

/// The registers of the records, from registers in which the fields lie end to end.
llvm::SmallVector<llvm::Value *>
join_fields(llvm::IRBuilderBase &builder, llvm::ArrayRef<llvm::Value *> registers, unsigned fields);

} // namespace scythe::cpu
