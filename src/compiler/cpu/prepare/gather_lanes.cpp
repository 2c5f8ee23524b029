#include "compiler/cpu/prepare/gather_lanes.hpp"

#include "compiler/cpu/analysis/shapes.hpp"
#include "compiler/cpu/prepare/raise.hpp"
#include "compiler/kernel_ir/builtins.hpp"

#include <scythe/abi/builtins.hpp>

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include <map>

using namespace llvm;

namespace scythe::cpu {
namespace {

/// Masked operations can meet only if they have the same kind. All else is `unmasked`.
using Kind = unsigned;
constexpr Kind unmasked = 0;
constexpr Kind barrier_kind = 1;

Kind kind_of(const Instruction &instruction) {
  const std::optional<Builtin> builtin = called_builtin(instruction);
  if (builtin != Builtin::meet)
    return builtin == Builtin::masked_barrier ? barrier_kind : unmasked;
  const auto &call = cast<CallInst>(instruction);
  return (constant_argument<unsigned>(call, 3) + 1) << 8 | constant_argument<unsigned>(call, 4);
}

bool is_sub_group_call(const Instruction &instruction) {
  const std::optional<Builtin> builtin = called_builtin(instruction);
  return builtin && is_sub_group_operation(*builtin);
}

/// Whether lanes that wait elsewhere while the vector is at `stop` may come to an operation of
/// `kind` before they come to a barrier.
bool may_have_latecomers(const Schedule &schedule, const Stop &stop, Kind kind) {
  SetVector<unsigned> reached(from_range, stop.waiting.set_bits());
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const Stop &later = schedule.stops()[reached[next]];
    if (later.block) {
      const auto found = find_if(*later.block, [&](const Instruction &instruction) {
        return kind_of(instruction) == kind || is_group_barrier(instruction);
      });
      if (found != later.block->end() && kind_of(*found) == kind)
        return true;
      if (found != later.block->end())
        continue;
    }
    reached.insert_range(later.targets);
  }
  return false;
}

bool may_meet_apart(const Schedule &schedule) {
  return any_of(schedule.stops(), [&](const Stop &stop) {
    return stop.block && any_of(*stop.block, [&](const Instruction &instruction) {
             const Kind kind = kind_of(instruction);
             return kind != unmasked && may_have_latecomers(schedule, stop, kind);
           });
  });
}

/// The instructions before which lanes halt, in the order of their turns: that of the schedule,
/// except that a group's barriers come last. Lanes halt before they repeat a loop, too, so that
/// they cannot overtake those that are held in it. The first halt is on every way to the others.
SmallVector<Instruction *> find_halts(Function &body, const Schedule &schedule) {
  const auto has_halt = [](const BasicBlock *block) {
    return any_of(*block, is_sub_group_call) || any_of(*block, is_group_barrier);
  };
  SmallVector<Instruction *> halts;
  for (const Stop &stop : drop_end(schedule.stops())) {
    if (stop.block) {
      append_range(halts, make_pointer_range(make_filter_range(*stop.block, is_sub_group_call)));
    } else if (const Loop *loop =
                   schedule.loops().getLoopFor(schedule.stops()[stop.targets[0]].block);
               any_of(loop->blocks(), has_halt)) {
      halts.push_back(SplitEdge(loop->getLoopLatch(), loop->getHeader())->getTerminator());
    }
  }
  append_range(halts, group_barriers_in(body));

  const DominatorTree dominators(body);
  const LoopInfo loops(dominators);
  Instruction *start = halts.front();
  for (Instruction *halt : halts)
    start = dominators.findNearestCommonDominator(start, halt);
  if (const Loop *loop = loops.getLoopFor(start->getParent()))
    start = loop->getOutermostLoop()->getLoopPreheader()->getTerminator();
  BasicBlock *before = start->getParent();
  before->splitBasicBlock(start);
  halts.insert(halts.begin(), before->getTerminator());
  return halts;
}

/// Values will no longer dominate their uses, so they travel through variables for a while.
SmallVector<AllocaInst *> demote_values(Function &body) {
  SmallVector<AllocaInst *> variables;
  for (Instruction *instruction : to_vector(make_pointer_range(instructions(body))))
    if (!instruction->getParent()->isEntryBlock() &&
        any_of(instruction->users(), [&](const User *user) {
          return isa<PHINode>(user) ||
                 cast<Instruction>(user)->getParent() != instruction->getParent();
        }))
      variables.push_back(DemoteRegToStack(*instruction));
  for (BasicBlock &block : body)
    for (PHINode &phi : make_early_inc_range(block.phis()))
      if (AllocaInst *variable = DemotePHIToStack(&phi))
        variables.push_back(variable);
  return variables;
}

/// The block to which every halt leads, and from which each lane goes back to its own.
class Hub {
public:
  explicit Hub(Function &body) : body_(body), builder_(&body.getEntryBlock().front()) {
    for (AllocaInst **variable : {&place_, &kind_, &members_, &source_, &result_})
      *variable = builder_.CreateAlloca(builder_.getInt32Ty());
    value_ = builder_.CreateAlloca(builder_.getInt64Ty());
    header_ = new_block("hub");
    latch_ = new_block("hub.latch");
    BranchInst::Create(header_, latch_);
  }

  SmallVector<AllocaInst *> variables() const {
    return {place_, kind_, members_, source_, result_, value_};
  }

  /// `halt` is in a block of its own, with only loads of its operands before it.
  void add(Instruction &halt) {
    const Kind kind = kind_of(halt);
    const auto argument = [&](unsigned index, Value *otherwise) {
      return kind != unmasked && index < cast<CallInst>(halt).arg_size() ? halt.getOperand(index)
                                                                         : otherwise;
    };
    BasicBlock *before = halt.getParent();
    BasicBlock *after = before->splitBasicBlock(kind == unmasked ? &before->front() : &halt);
    builder_.SetInsertPoint(before->getTerminator());
    builder_.CreateStore(builder_.getInt32(continuations_.size()), place_);
    builder_.CreateStore(builder_.getInt32(kind), kind_);
    builder_.CreateStore(argument(0, builder_.getInt32(0)), members_);
    builder_.CreateStore(argument(1, builder_.getInt64(0)), value_);
    builder_.CreateStore(argument(2, builder_.getInt32(0)), source_);
    before->getTerminator()->setSuccessor(0, continuations_.empty() ? header_ : latch_);
    continuations_.push_back(after);

    if (is_group_barrier(halt))
      first_barrier_ = std::min<unsigned>(first_barrier_, continuations_.size() - 1);
    if (kind > barrier_kind) {
      meetings_[kind] = {halt.getOperand(3), halt.getOperand(4)};
      builder_.SetInsertPoint(&halt);
      halt.replaceAllUsesWith(load(result_));
    }
    if (kind != unmasked)
      halt.eraseFromParent();
  }

  /// Masked operations that have all their members go first, and otherwise the earliest halt.
  void finish() {
    builder_.SetInsertPoint(header_);
    Value *kind = load(kind_);
    Value *is_masked = builder_.CreateIsNotNull(kind);
    Value *party = builder_.CreateAnd(load(members_), ballot(builder_.getTrue()));
    Value *key = builder_.CreateOr(builder_.CreateShl(widen(kind), 32), widen(party));
    Value *arrived =
        meet(party, key, constant(abi::Meeting::match_any), constant(abi::Scalar::u64));
    Value *is_complete = builder_.CreateAnd(is_masked, builder_.CreateICmpEQ(arrived, party));
    builder_.CreateStore(builder_.getInt32(0), result_);
    for (const auto &[its_kind, constants] : meetings_)
      builder_.CreateStore(
          builder_.CreateSelect(builder_.CreateICmpEQ(kind, builder_.getInt32(its_kind)),
                                meet(party, load(value_), constants.first, constants.second),
                                load(result_)),
          result_);

    Value *none = builder_.getInt32(no_place);
    Value *place = load(place_);
    Value *rank = builder_.CreateSelect(is_masked, none, place);
    Value *earliest = builder_.CreateTrunc(
        call_builtin(builder_, Builtin::reduce, builder_.getInt64Ty(),
                     {widen(rank), constant(abi::Combine::min), constant(abi::Scalar::u32)}),
        builder_.getInt32Ty());
    Value *any_complete = builder_.CreateIsNotNull(ballot(is_complete));
    Value *is_stuck = builder_.CreateAnd(
        {builder_.CreateNot(any_complete), builder_.CreateIsNotNull(ballot(is_masked)),
         builder_.CreateICmpUGE(earliest, builder_.getInt32(first_barrier_))});
    Value *goes =
        builder_.CreateSelect(any_complete, is_complete, builder_.CreateICmpEQ(rank, earliest));

    BasicBlock *stuck = new_block("hub.stuck");
    BasicBlock *dispatch = new_block("hub.dispatch");
    builder_.CreateCondBr(is_stuck, stuck, dispatch);
    builder_.SetInsertPoint(dispatch);
    SwitchInst *way = builder_.CreateSwitch(builder_.CreateSelect(goes, place, none), latch_);
    for (auto [index, continuation] : enumerate(continuations_))
      way->addCase(builder_.getInt32(index), continuation);
    builder_.SetInsertPoint(stuck);
    call_builtin(builder_, Builtin::raise, builder_.getVoidTy(),
                 {builder_.CreateGlobalString(abi::stranded_lanes_message)});
    builder_.CreateUnreachable();
  }

private:
  static constexpr unsigned no_place = ~0U;

  BasicBlock *new_block(StringRef name) {
    return BasicBlock::Create(body_.getContext(), name, &body_);
  }
  Value *load(AllocaInst *variable) {
    return builder_.CreateLoad(variable->getAllocatedType(), variable);
  }
  Value *widen(Value *word) { return builder_.CreateZExt(word, builder_.getInt64Ty()); }
  template <typename Enum> Value *constant(Enum value) {
    return builder_.getInt32(static_cast<std::uint32_t>(value));
  }
  Value *ballot(Value *vote) {
    return call_builtin(builder_, Builtin::ballot, builder_.getInt32Ty(), {vote});
  }
  Value *meet(Value *members, Value *value, Value *kind, Value *type) {
    return call_builtin(builder_, Builtin::meet, builder_.getInt32Ty(),
                        {members, value, load(source_), kind, type});
  }

  Function &body_;
  IRBuilder<> builder_;
  // Where each lane is, what it brings to a masked operation, and what it takes away.
  AllocaInst *place_ = nullptr, *kind_ = nullptr, *members_ = nullptr, *value_ = nullptr,
             *source_ = nullptr, *result_ = nullptr;
  BasicBlock *header_ = nullptr, *latch_ = nullptr;
  SmallVector<BasicBlock *> continuations_;
  /// The constant arguments of each kind of `__scythe_meet`.
  std::map<Kind, std::pair<Value *, Value *>> meetings_;
  unsigned first_barrier_ = no_place;
};

} // namespace

void gather_lanes(Function &body, Variant variant) {
  if (none_of(instructions(body), kind_of))
    return;
  const Shapes shapes(body, variant);
  if (!may_meet_apart(shapes.schedule()))
    return;

  const SmallVector<Instruction *> halts = find_halts(body, shapes.schedule());
  for (Instruction *halt : halts) {
    halt->getParent()->splitBasicBlock(halt);
    if (!halt->isTerminator())
      halt->getParent()->splitBasicBlock(halt->getNextNode());
  }
  SmallVector<AllocaInst *> variables = demote_values(body);
  Hub hub(body);
  for (Instruction *halt : halts)
    hub.add(*halt);
  hub.finish();
  return_after_raising(body);

  append_range(variables, hub.variables());
  DominatorTree dominators(body);
  PromoteMemToReg(variables, dominators);
}

} // namespace scythe::cpu
