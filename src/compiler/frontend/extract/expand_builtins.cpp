#include "compiler/frontend/extract/expand_builtins.hpp"

#include "compiler/kernel_ir/call_graph.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <scythe/abi/builtins.hpp>

using namespace llvm;

namespace scythe::frontend {
namespace {

Value *from_half(IRBuilder<> &builder, CallBase &call) {
  return builder.CreateFPExt(builder.CreateBitCast(call.getArgOperand(0), builder.getHalfTy()),
                             call.getType());
}

Value *to_half(IRBuilder<> &builder, CallBase &call) {
  return builder.CreateBitCast(builder.CreateFPTrunc(call.getArgOperand(0), builder.getHalfTy()),
                               call.getType());
}

Value *approximate(IRBuilder<> &builder, CallBase &call) {
  FastMathFlags flags = call.getFastMathFlags();
  flags.setApproxFunc();
  builder.setFastMathFlags(flags);
  Value *x = call.getArgOperand(1);
  const auto apply = [&](Intrinsic::ID function) {
    return builder.CreateUnaryIntrinsic(function, x);
  };
  Value *one = ConstantFP::get(x->getType(), 1);
  switch (static_cast<abi::Approximate>(cast<ConstantInt>(call.getArgOperand(0))->getZExtValue())) {
  case abi::Approximate::sin:
    return apply(Intrinsic::sin);
  case abi::Approximate::cos:
    return apply(Intrinsic::cos);
  case abi::Approximate::exp2:
    return apply(Intrinsic::exp2);
  case abi::Approximate::log2:
    return apply(Intrinsic::log2);
  case abi::Approximate::sqrt:
    return apply(Intrinsic::sqrt);
  case abi::Approximate::rsqrt:
    return builder.CreateFDiv(one, apply(Intrinsic::sqrt));
  case abi::Approximate::reciprocal:
    return builder.CreateFDiv(one, x);
  }
  return PoisonValue::get(x->getType());
}

struct Expansion {
  StringLiteral builtin;
  Value *(*expand)(IRBuilder<> &, CallBase &);
};

constexpr Expansion expansions[] = {
    {"__scythe_half_to_float", from_half},
    {"__scythe_float_to_half", to_half},
    {"__scythe_double_to_half", to_half},
    {"__scythe_approximate", approximate},
};

} // namespace

void expand_builtins(Module &module) {
  for (const Expansion &row : expansions)
    for (CallBase *call : calls_of(module.getFunction(row.builtin))) {
      IRBuilder<> builder(call);
      replace_call(*call, row.expand(builder, *call));
    }
}

bool is_expanded_builtin(const Function &function) {
  return any_of(expansions,
                [&](const Expansion &row) { return row.builtin == function.getName(); });
}

} // namespace scythe::frontend
