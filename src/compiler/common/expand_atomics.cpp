#include "compiler/common/expand_atomics.hpp"

#include "compiler/common/scalar_bits.hpp"
#include "compiler/kernel_ir/builtins.hpp"

#include <llvm/IR/Module.h>

using namespace llvm;

namespace scythe {
namespace {

/// The order and the scope are the last two arguments of each of these builtins.
template <typename T> T argument_from_end(const CallInst &call, unsigned distance, T strongest) {
  const auto *value = dyn_cast<ConstantInt>(call.getArgOperand(call.arg_size() - distance));
  return value ? static_cast<T>(value->getLimitedValue(static_cast<unsigned>(strongest)))
               : strongest;
}

AtomicOrdering ordering_of(const CallInst &call) {
  constexpr AtomicOrdering orderings[] = {AtomicOrdering::Monotonic, AtomicOrdering::Acquire,
                                          AtomicOrdering::Release, AtomicOrdering::AcquireRelease,
                                          AtomicOrdering::SequentiallyConsistent};
  return orderings[static_cast<int>(argument_from_end(call, 2, abi::Order::seq_cst))];
}

AtomicOrdering without_release(AtomicOrdering ordering) {
  return AtomicCmpXchgInst::getStrongestFailureOrdering(ordering);
}

AtomicOrdering without_acquire(AtomicOrdering ordering) {
  if (ordering == AtomicOrdering::Acquire)
    return AtomicOrdering::Monotonic;
  return ordering == AtomicOrdering::AcquireRelease ? AtomicOrdering::Release : ordering;
}

AtomicRMWInst::BinOp update_of(abi::Atomic operation, abi::Scalar type) {
  using Op = AtomicRMWInst;
  const auto by_type = [&](Op::BinOp real, Op::BinOp with_sign, Op::BinOp without_sign) {
    return is_floating(type) ? real : is_signed(type) ? with_sign : without_sign;
  };
  switch (operation) {
  case abi::Atomic::add:
    return by_type(Op::FAdd, Op::Add, Op::Add);
  case abi::Atomic::subtract:
    return by_type(Op::FSub, Op::Sub, Op::Sub);
  case abi::Atomic::min:
    return by_type(Op::FMin, Op::Min, Op::UMin);
  case abi::Atomic::max:
    return by_type(Op::FMax, Op::Max, Op::UMax);
  case abi::Atomic::bit_and:
    return Op::And;
  case abi::Atomic::bit_or:
    return Op::Or;
  case abi::Atomic::bit_xor:
    return Op::Xor;
  case abi::Atomic::increment:
    return Op::UIncWrap;
  case abi::Atomic::decrement:
    return Op::UDecWrap;
  default:
    return Op::Xchg;
  }
}

Value *expand_atomic(IRBuilder<> &builder, CallInst &call, SyncScope::ID scope) {
  const auto operation = constant_argument<abi::Atomic>(call, 2);
  const auto type = constant_argument<abi::Scalar>(call, 3);
  const Align alignment(bits_of(type) / 8);
  Value *address = call.getArgOperand(0);
  Value *operand = from_bits(builder, call.getArgOperand(1), type);
  if (operation == abi::Atomic::load) {
    LoadInst *load = builder.CreateAlignedLoad(operand->getType(), address, alignment);
    load->setAtomic(without_release(ordering_of(call)), scope);
    return to_bits(builder, load);
  }
  if (operation == abi::Atomic::store) {
    builder.CreateAlignedStore(operand, address, alignment)
        ->setAtomic(without_acquire(ordering_of(call)), scope);
    return builder.getInt64(0);
  }
  return to_bits(builder, builder.CreateAtomicRMW(update_of(operation, type), address, operand,
                                                  alignment, ordering_of(call), scope));
}

Value *expand_compare_exchange(IRBuilder<> &builder, CallInst &call, SyncScope::ID scope) {
  const unsigned bits = bits_of(constant_argument<abi::Scalar>(call, 3));
  Value *expected = builder.CreateTrunc(call.getArgOperand(1), builder.getIntNTy(bits));
  Value *desired = builder.CreateTrunc(call.getArgOperand(2), builder.getIntNTy(bits));
  const AtomicOrdering ordering = ordering_of(call);
  Value *outcome =
      builder.CreateAtomicCmpXchg(call.getArgOperand(0), expected, desired, Align(bits / 8),
                                  ordering, without_release(ordering), scope);
  return to_bits(builder, builder.CreateExtractValue(outcome, 0));
}

} // namespace

void expand_atomics(Module &module, function_ref<StringRef(abi::Scope)> scope_name) {
  for (Builtin builtin : {Builtin::atomic, Builtin::compare_exchange, Builtin::fence})
    for (CallInst *call : calls_to(builtin, module)) {
      IRBuilder<> builder(call);
      const SyncScope::ID scope = module.getContext().getOrInsertSyncScopeID(
          scope_name(argument_from_end(*call, 1, abi::Scope::system)));
      if (builtin == Builtin::atomic)
        call->replaceAllUsesWith(expand_atomic(builder, *call, scope));
      else if (builtin == Builtin::compare_exchange)
        call->replaceAllUsesWith(expand_compare_exchange(builder, *call, scope));
      else if (ordering_of(*call) != AtomicOrdering::Monotonic)
        builder.CreateFence(ordering_of(*call), scope);
      call->eraseFromParent();
    }
}

} // namespace scythe
