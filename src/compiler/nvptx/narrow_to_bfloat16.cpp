#include "compiler/nvptx/narrow_to_bfloat16.hpp"

#include "compiler/kernel_ir/call_graph.hpp"

#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace scythe::nvptx {
namespace {

/// The instruction's own NaN is 0x7fff, and as a signed number nothing else is above this.
constexpr std::uint16_t quiet_nan = 0x7fc0;

Value *round_to_upper_half(IRBuilder<> &builder, Value *value) {
  Value *bits = builder.CreateBitCast(value, builder.getInt32Ty());
  Value *is_odd = builder.CreateAnd(builder.CreateLShr(bits, 16), 1);
  Value *sum = builder.CreateAdd(bits, builder.CreateAdd(is_odd, builder.getInt32(0x7fff)));
  return builder.CreateSelect(
      builder.CreateFCmpUNO(value, value), builder.getInt16(quiet_nan),
      builder.CreateTrunc(builder.CreateLShr(sum, 16), builder.getInt16Ty()));
}

} // namespace

Value *narrow_to_bfloat16(IRBuilder<> &builder, Value *value) {
  Value *bits = builder.CreateBitCast(builder.CreateIntrinsic(Intrinsic::nvvm_f2bf16_rn, {value}),
                                      builder.getInt16Ty());
  return builder.CreateBinaryIntrinsic(Intrinsic::smin, bits, builder.getInt16(quiet_nan));
}

void emulate_bfloat16_narrowing(Module &module) {
  for (CallBase *call :
       calls_of(Intrinsic::getDeclarationIfExists(&module, Intrinsic::nvvm_f2bf16_rn))) {
    IRBuilder<> builder(call);
    call->replaceAllUsesWith(builder.CreateBitCast(
        round_to_upper_half(builder, call->getArgOperand(0)), call->getType()));
    call->eraseFromParent();
  }
}

} // namespace scythe::nvptx
