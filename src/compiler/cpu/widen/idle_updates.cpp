#include "compiler/cpu/widen/idle_updates.hpp"

#include "compiler/cpu/atomics/local.hpp"
#include "compiler/cpu/structured.hpp"
#include "compiler/kernel_ir/call_graph.hpp"

#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

/// Between fences, even an update that changes nothing puts threads in an order.
bool fences_threads(const Function &function) {
  return any_of(instructions(function), [](const Instruction &instruction) {
    const auto *fence = dyn_cast<FenceInst>(&instruction);
    return fence && fence->getSyncScopeID() != SyncScope::SingleThread;
  });
}

bool may_be_idle(AtomicRMWInst &update) {
  using Op = AtomicRMWInst;
  return update.use_empty() && !update.isVolatile() &&
         update.getOrdering() == AtomicOrdering::Monotonic &&
         is_contained({Op::Add, Op::Sub, Op::Or, Op::Xor, Op::FAdd, Op::FSub},
                      update.getOperation()) &&
         !update.getType()->isVectorTy() && !isa<Constant>(update.getValOperand()) &&
         !is_local_atomic(update) &&
         none_of(make_pointee_range(functions_reached(update.getFunction())), fences_threads);
}

/// Which of `lanes` find a negative zero. On x86 an aligned load is as good as an atomic one.
Value *find_negative_zeros(Emitter &out, AtomicRMWInst &update, Value *lanes) {
  auto &builder = out.builder;
  const unsigned bits = update.getType()->getScalarSizeInBits();
  Type *type = out.vector_of(builder.getIntNTy(bits));
  Value *address = update.getPointerOperand();
  const Shape shape = out.shapes.of(address);
  Value *zeros = Constant::getNullValue(type);
  Value *seen =
      shape.exact && shape.stride == bits / 8
          ? builder.CreateMaskedLoad(type, out.first(address), update.getAlign(), lanes, zeros)
          : builder.CreateMaskedGather(type, out.lanes(address), update.getAlign(), lanes, zeros);
  return builder.CreateICmpEQ(seen, ConstantInt::get(type, APInt::getSignMask(bits)));
}

} // namespace

Value *lanes_that_change_memory(Emitter &out, Instruction &atomic) {
  auto *update = dyn_cast<AtomicRMWInst>(&atomic);
  if (!update || !may_be_idle(*update))
    return nullptr;
  auto &builder = out.builder;
  Value *amounts = out.lanes(update->getValOperand());
  if (!update->isFloatingPointOperation())
    return out.active_where(builder.CreateIsNotNull(amounts));

  // Adding zero can still clear the sign of a zero in memory.
  Value *changing =
      out.active_where(builder.CreateFCmpUNE(amounts, ConstantFP::getZero(amounts->getType())));
  Value *doubtful = builder.CreateXor(out.mask, changing);
  return emit_if(
      builder, builder.CreateNot(out.any(doubtful)), [&] { return changing; },
      [&] { return builder.CreateOr(changing, find_negative_zeros(out, *update, doubtful)); });
}

} // namespace scythe::cpu
