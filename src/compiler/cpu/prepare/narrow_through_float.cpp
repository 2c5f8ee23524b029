#include "compiler/cpu/prepare/narrow_through_float.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace scythe::cpu {

void narrow_through_float(Function &kernel) {
  constexpr std::uint64_t dropped_bits = (1U << 29) - 1;
  for (Instruction &instruction : instructions(kernel)) {
    auto *narrowing = dyn_cast<FPTruncInst>(&instruction);
    if (!narrowing || !narrowing->getSrcTy()->isDoubleTy() || !narrowing->getType()->isHalfTy())
      continue;
    // Any dropped bit carries into the last that a `float` keeps. The conversion is then exact,
    // but for what is zero or infinite as a `half` anyway.
    IRBuilder<> builder(narrowing);
    Value *bits = builder.CreateBitCast(narrowing->getOperand(0), builder.getInt64Ty());
    Value *carry =
        builder.CreateAdd(builder.CreateAnd(bits, dropped_bits), builder.getInt64(dropped_bits));
    Value *odd = builder.CreateAnd(builder.CreateOr(bits, carry), ~dropped_bits);
    Value *single = builder.CreateFPTrunc(builder.CreateBitCast(odd, builder.getDoubleTy()),
                                          builder.getFloatTy());
    narrowing->setOperand(0, single);
    narrowing->copyFastMathFlags(FastMathFlags());
  }
}

} // namespace scythe::cpu
