#include "compiler/cpu/finish/split_at_barriers.hpp"

#include "compiler/cpu/analysis/address.hpp"
#include "compiler/cpu/analysis/group_uniformity.hpp"
#include "compiler/cpu/body.hpp"
#include "compiler/kernel_ir/builtins.hpp"

#include <scythe/abi/cpu_image.hpp>

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

/// The most instructions that are worth repeating to avoid saving one value.
constexpr int recompute_budget = 6;
/// Vectors in step get a copy of each block for every phase that can reach it.
constexpr unsigned max_copies_on_average = 2;

BasicBlock *block_of(const Use &use) {
  auto *user = cast<Instruction>(use.getUser());
  auto *phi = dyn_cast<PHINode>(user);
  return phi ? phi->getIncomingBlock(use) : user->getParent();
}

/// Whether `value` follows from the body's inputs within the budget.
bool can_recompute(const Value *value, int &budget) {
  const auto *instruction = dyn_cast<Instruction>(value);
  if (!instruction)
    return true;
  // A second `freeze` may choose another value than the first did.
  if (isa<PHINode, FreezeInst>(instruction) || instruction->isIntDivRem() ||
      instruction->mayHaveSideEffects() ||
      (instruction->mayReadFromMemory() ? !reads_constant_input(*instruction)
                                        : !isSafeToSpeculativelyExecute(instruction)))
    return false;
  // What depends on the closure alone is hoisted out of the loops over vectors anyway.
  const bool is_free =
      isa<LoadInst, InsertElementInst, ShuffleVectorInst>(instruction) ||
      (isa<CastInst, GetElementPtrInst>(instruction) && !value->getType()->isVectorTy());
  budget -= is_free ? 0 : 1;
  return budget >= 0 && all_of(instruction->operands(), [&](const Value *operand) {
           return can_recompute(operand, budget);
         });
}

/// Saving the scalar is cheaper than saving a vector of it.
bool broadcasts(const Instruction &value) {
  return (isa<InsertElementInst>(value) && isa<PoisonValue>(value.getOperand(0))) ||
         (isa<ShuffleVectorInst>(value) && getSplatValue(&value));
}

/// Memory that outlasts a call of the body.
struct Area {
  Argument *start;
  std::uint64_t size = 0;
  Align alignment = Align(1);

  std::uint64_t reserve(std::uint64_t bytes, Align wanted) {
    wanted = std::min(wanted, Align(abi::cpu_memory_alignment));
    alignment = std::max(alignment, wanted);
    size = alignTo(size, wanted) + bytes;
    return size - bytes;
  }
};

class Splitter {
public:
  explicit Splitter(Function &body)
      : body_(body), builder_(body.getContext()), uniform_(find_group_uniform_values(body)),
        scratch_{input(body, Input::scratch)}, group_state_{input(body, Input::group_state)} {}

  SplitBody split(ArrayRef<CallInst *> barriers) {
    BasicBlock &entry = body_.getEntryBlock();
    gather_variables();
    BasicBlock *start = entry.splitBasicBlock(entry.getFirstNonPHIOrDbgOrAlloca(), "start");
    for (CallInst *barrier : barriers) {
      resumptions_.insert(barrier->getParent()->splitBasicBlock(barrier, "resume"));
      if (called_builtin(*barrier) == Builtin::root_barrier)
        after_root_barriers_.insert(resumptions_.back());
      barrier->eraseFromParent();
    }
    SplitBody result{.has_barriers = true, .next_states = plan_phases(start)};
    if (!result.is_in_step())
      uniform_.reset();
    Area &states = uniform_ ? group_state_ : scratch_;
    states.reserve(sizeof returned_state, Align::Of<std::uint32_t>());

    move_private_memory();
    // Repeating an instruction makes its operands live longer, so they get their turn after it.
    for (auto work = to_vector(make_pointer_range(instructions(body_))); !work.empty();)
      carry_across_barriers(*work.pop_back_val(), work);
    add_dispatch(start, states.start);
    result.scratch_bytes = alignTo(scratch_.size, scratch_.alignment);
    result.group_state_bytes = group_state_.size;
    return result;
  }

private:
  Value *address(const Area &area, std::uint64_t offset) {
    return builder_.CreateInBoundsPtrAdd(area.start, builder_.getInt64(offset));
  }

  /// The states that each phase may end in, or nothing if the vectors are not to move in step.
  std::vector<SmallVector<unsigned, 2>> plan_phases(BasicBlock *start) const {
    if (!uniform_ || !after_root_barriers_.empty())
      return {};
    std::vector<SmallVector<unsigned, 2>> next_states;
    std::uint64_t copied = 0;
    for (BasicBlock *first : concat<BasicBlock *const>(ArrayRef(start), resumptions_)) {
      SmallSetVector<unsigned, 2> states;
      SmallSetVector<BasicBlock *, 16> reached;
      reached.insert(first);
      for (unsigned index = 0; index < reached.size(); ++index) {
        copied += reached[index]->size();
        if (succ_empty(reached[index]))
          states.insert(returned_state);
        for (BasicBlock *next : successors(reached[index]))
          if (resumptions_.contains(next))
            states.insert(state_at(next));
          else
            reached.insert(next);
      }
      if (states.empty() ||
          copied > std::uint64_t{max_copies_on_average} * body_.getInstructionCount())
        return {};
      next_states.push_back(states.takeVector());
    }
    return next_states;
  }

  std::uint32_t state_at(BasicBlock *resumption) const {
    const std::uint32_t phase = find(resumptions_, resumption) - resumptions_.begin() + 1;
    return after_root_barriers_.contains(resumption) ? phase | root_barrier_bit : phase;
  }

  void gather_variables() {
    BasicBlock &entry = body_.getEntryBlock();
    for (Instruction &instruction : make_early_inc_range(drop_begin(entry)))
      if (isa<AllocaInst>(instruction))
        instruction.moveBefore(entry.begin());
  }

  void move_private_memory() {
    for (Instruction &instruction : make_early_inc_range(body_.getEntryBlock())) {
      auto *variable = dyn_cast<AllocaInst>(&instruction);
      if (!variable || variable->hasMetadata(temporary_mark))
        continue;
      builder_.SetInsertPoint(body_.getEntryBlock().getTerminator());
      variable->replaceAllUsesWith(address(
          scratch_, scratch_.reserve(variable->getAllocationSize(body_.getDataLayout()).value(),
                                     variable->getAlign())));
      variable->eraseFromParent();
    }
  }

  /// The blocks that use `value` with a barrier on some way there from its definition.
  SmallPtrSet<BasicBlock *, 8> blocks_behind_barriers(Instruction &value) const {
    SmallSetVector<BasicBlock *, 8> live;
    for (const Use &use : value.uses())
      if (block_of(use) != value.getParent())
        live.insert(block_of(use));
    for (unsigned index = 0; index < live.size(); ++index)
      for (BasicBlock *predecessor : predecessors(live[index]))
        if (predecessor != value.getParent())
          live.insert(predecessor);

    SmallPtrSet<BasicBlock *, 8> behind;
    SmallVector<BasicBlock *> work(
        make_filter_range(live, [&](BasicBlock *block) { return resumptions_.contains(block); }));
    while (!work.empty())
      if (BasicBlock *block = work.pop_back_val();
          live.contains(block) && behind.insert(block).second)
        append_range(work, successors(block));
    return behind;
  }

  void carry_across_barriers(Instruction &value, SmallVectorImpl<Instruction *> &work) {
    if (value.getParent()->isEntryBlock())
      return;
    const SmallPtrSet<BasicBlock *, 8> behind = blocks_behind_barriers(value);
    if (behind.empty())
      return;

    int budget = recompute_budget;
    const bool repeats = broadcasts(value) || can_recompute(&value, budget);
    const Align alignment =
        std::min(body_.getDataLayout().getPrefTypeAlign(value.getType()), Align(64));
    Area &area = uniform_ && uniform_->contains(&value) ? group_state_ : scratch_;
    const std::uint64_t offset =
        repeats ? 0
                : area.reserve(body_.getDataLayout().getTypeStoreSize(value.getType()), alignment);

    DenseMap<BasicBlock *, Value *> copies;
    for (Use &use : make_early_inc_range(value.uses())) {
      BasicBlock *block = block_of(use);
      if (!behind.contains(block))
        continue;
      Value *&copy = copies[block];
      builder_.SetInsertPoint(block->getFirstInsertionPt());
      if (!copy)
        copy = repeats
                   ? builder_.Insert(value.clone())
                   : builder_.CreateAlignedLoad(value.getType(), address(area, offset), alignment);
      use.set(copy);
    }

    if (repeats) {
      for (Value *operand : value.operands())
        if (auto *instruction = dyn_cast<Instruction>(operand))
          work.push_back(instruction);
      return;
    }
    builder_.SetInsertPoint(value.getInsertionPointAfterDef().value());
    builder_.CreateAlignedStore(&value, address(area, offset), alignment);
  }

  void add_dispatch(BasicBlock *start, Value *state) {
    for (BasicBlock &block : body_)
      if (isa<ReturnInst>(block.getTerminator())) {
        builder_.SetInsertPoint(block.getTerminator());
        builder_.CreateStore(builder_.getInt32(returned_state), state);
      }
    LLVMContext &context = body_.getContext();
    BasicBlock *leave = BasicBlock::Create(context, "leave", &body_);
    ReturnInst::Create(context, leave);

    BasicBlock *resume = BasicBlock::Create(context, "dispatch", &body_, start);
    BasicBlock &entry = body_.getEntryBlock();
    entry.getTerminator()->eraseFromParent();
    builder_.SetInsertPoint(&entry);
    Value *phase = input(body_, Input::phase);
    builder_.CreateCondBr(builder_.CreateIsNotNull(phase), resume, start);
    builder_.SetInsertPoint(resume);
    SwitchInst *dispatch = builder_.CreateSwitch(
        uniform_ ? phase : builder_.CreateLoad(builder_.getInt32Ty(), state), leave);

    for (BasicBlock *resumption : resumptions_) {
      ConstantInt *number = builder_.getInt32(state_at(resumption));
      Instruction *stop = resumption->getSinglePredecessor()->getTerminator();
      builder_.SetInsertPoint(stop);
      builder_.CreateStore(number, state);
      stop->setSuccessor(0, leave);
      dispatch->addCase(number, resumption);
    }
  }

  Function &body_;
  IRBuilder<> builder_;
  SmallSetVector<BasicBlock *, 8> resumptions_;
  SmallPtrSet<BasicBlock *, 4> after_root_barriers_;
  /// Present while the vectors are to move in step.
  std::optional<InstructionSet> uniform_;
  Area scratch_;
  Area group_state_;
};

} // namespace

SplitBody split_at_barriers(Function &body) {
  const SmallVector<CallInst *> barriers = group_barriers_in(body);
  return barriers.empty() ? SplitBody() : Splitter(body).split(barriers);
}

} // namespace scythe::cpu
