#include "compiler/spirv/groups/emulate_sub_groups.hpp"

#include "compiler/common/call_library.hpp"
#include "compiler/common/convergence.hpp"
#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/spirv/groups/hub.hpp"
#include "compiler/spirv/lower_queries.hpp"
#include "devicelib/spirv/turns.hpp"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

using namespace llvm;

namespace scythe::spirv {
namespace {

/// What a work-item writes in its `Seat`. Null stands for zero.
struct Request {
  Wait wait;
  Value *value = nullptr;
  Value *members = nullptr;
  Value *detail = nullptr;
};

Request request_of(IRBuilder<> &builder, CallInst &call) {
  const auto argument = [&](unsigned index) { return call.getArgOperand(index); };
  switch (*called_builtin(call)) {
  case Builtin::work_group_barrier:
    return {Wait::work_group_barrier};
  case Builtin::sub_group_barrier:
    return {Wait::sub_group_barrier};
  case Builtin::ballot:
    return {Wait::ballot, argument(0)};
  case Builtin::shuffle:
    return {Wait::shuffle, argument(0), nullptr, argument(1)};
  case Builtin::reduce:
    return {Wait::reduce, argument(0), argument(1), argument(2)};
  case Builtin::masked_barrier:
    return {Wait::masked_barrier, nullptr, argument(0)};
  case Builtin::meet: {
    const bool is_wide = constant_argument<abi::Scalar>(call, 4) == abi::Scalar::u64;
    return {
        static_cast<Wait>(static_cast<int>(Wait::masked_ballot) + constant_argument<int>(call, 3)),
        is_wide ? argument(1) : builder.CreateTrunc(argument(1), builder.getInt32Ty()), argument(0),
        argument(2)};
  }
  default:
    llvm_unreachable("needs a feature that this target lacks");
  }
}

/// The kernel's meetings in the order of their turns. Lanes also meet before they repeat a loop,
/// so that none overtakes those that are still in its previous trip.
SmallVector<CallInst *> find_halts(Function &kernel) {
  const DominatorTree dominators(kernel);
  const LoopInfo loops(dominators);
  const auto joins_lanes = [](const Instruction &instruction) {
    return is_meeting(instruction) && !is_group_barrier(instruction);
  };
  for (Loop *loop : loops.getLoopsInPreorder())
    if (any_of(loop->blocks(), [&](BasicBlock *block) { return any_of(*block, joins_lanes); })) {
      IRBuilder<> builder(loop->getLoopLatch()->getTerminator());
      call_builtin(builder, Builtin::sub_group_barrier, builder.getVoidTy(), {});
    }

  SmallVector<CallInst *> halts;
  for (BasicBlock *block : lockstep_order(kernel, loops))
    for (Instruction &instruction : *block)
      if (is_meeting(instruction))
        halts.push_back(cast<CallInst>(&instruction));
  return halts;
}

class Emulation {
public:
  explicit Emulation(const Entry &entry) : entry_(entry), builder_(entry.function->getContext()) {
    builder_.SetInsertPointPastAllocas(entry.function);
    room_ = hub_memory(builder_, sizeof(Room));
    id_ = local_linear_id(builder_, entry.info);
    seat_ =
        builder_.CreateInBoundsGEP(ArrayType::get(builder_.getInt8Ty(), sizeof(Seat)), room_, id_);
  }

  void run() {
    const SmallVector<CallInst *> halts = find_halts(*entry_.function);
    if (halts.size() > UINT16_MAX)
      reportFatalUsageError("the kernel has more than 65535 barriers and sub-group operations");
    for (const auto [place, halt] : enumerate(halts))
      rewrite(*halt, place);
    for (ReturnInst *end : returns_of(*entry_.function)) {
      builder_.SetInsertPoint(end);
      post({Wait::ended}, 0);
    }

    build_hub(*entry_.function, halts, Pace::together, [&](IRBuilderBase &hub, Value *) {
      Value *outbox =
          may_strand_ ? read_word(hub, abi::spirv_outbox) : Constant::getNullValue(hub.getPtrTy());
      Value *is_over =
          call_library(hub, "__scythe_spirv_take_turn", hub.getInt1Ty(),
                       {room_, id_, work_group_size(hub, entry_.info),
                        hub.getInt32(entry_.sub_group_size()), hub.getInt32(uses_), outbox});
      return Turn{call_library(hub, "__scythe_spirv_may_go", hub.getInt1Ty(), seat_), is_over};
    });
  }

private:
  void post(const Request &request, std::uint32_t place) {
    const auto field = [&](Value *value, Type *type) {
      return value ? builder_.CreateZExt(builder_.CreateFreeze(value), type)
                   : Constant::getNullValue(type);
    };
    call_library(builder_, "__scythe_spirv_wait", builder_.getVoidTy(),
                 {seat_, builder_.getInt32(static_cast<std::uint32_t>(request.wait)),
                  builder_.getInt32(place), field(request.value, builder_.getInt64Ty()),
                  field(request.members, builder_.getInt32Ty()),
                  field(request.detail, builder_.getInt32Ty())});
    uses_ |= use_of(request.wait);
    may_strand_ |= request.wait >= Wait::masked_barrier;
  }

  void rewrite(CallInst &halt, std::uint32_t place) {
    builder_.SetInsertPoint(&halt);
    post(request_of(builder_, halt), place);
    if (called_builtin(halt) == Builtin::reduce)
      uses_ |= use_of(constant_argument<abi::Scalar>(halt, 2));
    if (halt.use_empty())
      return;
    builder_.SetInsertPoint(halt.getNextNode());
    halt.replaceAllUsesWith(builder_.CreateTrunc(
        call_library(builder_, "__scythe_spirv_result", builder_.getInt64Ty(), seat_),
        halt.getType()));
  }

  const Entry &entry_;
  IRBuilder<> builder_;
  Value *room_, *id_, *seat_;
  std::uint32_t uses_ = 0;
  bool may_strand_ = false;
};

} // namespace

void emulate_sub_groups(Entry &entry) { Emulation(entry).run(); }

} // namespace scythe::spirv
