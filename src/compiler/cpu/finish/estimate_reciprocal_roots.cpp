#include "compiler/cpu/finish/estimate_reciprocal_roots.hpp"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicsX86.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

constexpr unsigned register_lanes = 16;

Value *reciprocal_root(IRBuilder<> &builder, Value *x) {
  Type *type = x->getType();
  Value *guess =
      builder.CreateIntrinsic(Intrinsic::x86_avx512_rsqrt14_ps_512,
                              {x, Constant::getNullValue(type), builder.getInt16(0xffff)});
  Value *error = builder.CreateFMA(builder.CreateFNeg(builder.CreateFMul(x, guess)), guess,
                                   ConstantFP::get(type, 1));
  Value *refined =
      builder.CreateFMA(builder.CreateFMul(guess, ConstantFP::get(type, 0.5)), error, guess);
  // For zero and infinity the guess is exact, and the step gives NaN.
  return builder.CreateSelect(builder.CreateFCmpUNO(error, error), guess, refined);
}

} // namespace

void estimate_reciprocal_roots(Function &body, const Isa &isa) {
  using namespace PatternMatch;
  if (isa.vector_bytes != register_lanes * sizeof(float))
    return;
  for (Instruction &division : instructions(body)) {
    const auto *type = dyn_cast<FixedVectorType>(division.getType());
    Value *x = nullptr;
    if (!type || !type->getElementType()->isFloatTy() ||
        type->getNumElements() % register_lanes != 0 ||
        !match(&division, m_FDiv(m_FPOne(), m_Sqrt(m_Value(x)))) || !division.hasApproxFunc())
      continue;
    IRBuilder<> builder(&division);
    SmallVector<Value *> parts;
    for (unsigned start = 0; start < type->getNumElements(); start += register_lanes)
      parts.push_back(reciprocal_root(
          builder, builder.CreateShuffleVector(x, createSequentialMask(start, register_lanes, 0))));
    division.replaceAllUsesWith(parts.size() == 1 ? parts.front()
                                                  : concatenateVectors(builder, parts));
  }
}

} // namespace scythe::cpu
