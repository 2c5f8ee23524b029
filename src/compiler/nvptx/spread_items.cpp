#include "compiler/nvptx/spread_items.hpp"

#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/kernel_ir/call_graph.hpp"
#include "compiler/kernel_ir/kernel.hpp"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace scythe::nvptx {
namespace {

constexpr StringLiteral runs_group = "__scythe_runs_group";
constexpr StringLiteral next_item = "__scythe_next_item";

/// Half of what the smallest GPU has, which leaves the rest to local accessors.
constexpr std::uint64_t max_shared_bytes = 32 << 10;

SmallVector<CallInst *> marks_in(Function &kernel, StringRef name) {
  SmallVector<CallInst *> marks;
  for (Instruction &instruction : instructions(kernel))
    if (const Function *callee = callee_of(instruction); callee && callee->getName() == name)
      marks.push_back(cast<CallInst>(&instruction));
  return marks;
}

bool holds_pointers(const Type *type) {
  return type->isPointerTy() || any_of(type->subtypes(), holds_pointers);
}

/// Dissolves closures, so that each access names its variable. Other variables stay in memory for
/// now, because work-items may write them.
void expose_variables(Function &kernel, const Steps &steps) {
  SmallVector<Instruction *> pins;
  for (Instruction &instruction : kernel.getEntryBlock())
    if (auto *variable = dyn_cast<AllocaInst>(&instruction);
        variable && !holds_pointers(variable->getAllocatedType()))
      pins.push_back(
          IRBuilder<>(variable->getNextNode()).CreateIntrinsic(Intrinsic::fake_use, {variable}));
  steps.optimise(kernel, "sroa,early-cse,sroa,loop-simplify");
  for (Instruction *pin : pins)
    pin->eraseFromParent();
}

/// Its result would change if the leader had company.
bool counts_on_solitude(const Instruction &instruction) {
  const std::optional<Builtin> builtin = called_builtin(instruction);
  return builtin && (is_sub_group_operation(*builtin) ||
                     is_contained({Builtin::root_barrier, Builtin::multiply_tiles, Builtin::lane_id,
                                   Builtin::sub_group_id, Builtin::global_id},
                                  *builtin));
}

/// The loop over the work-items along one axis.
struct ItemLoop {
  Loop *loop;
  CallInst *step;
  BasicBlock *exit;
};

/// Fails if a value passes from one trip to the next: that is what becomes of a pointer at
/// work-group scope which work-items write.
std::optional<ItemLoop> item_loop_of(CallInst &step, const LoopInfo &loops) {
  Loop *loop = loops.getLoopFor(step.getParent());
  if (!loop || !loop->isLoopSimplifyForm() || !isa<ConstantInt>(step.getArgOperand(1)))
    return std::nullopt;
  BasicBlock *header = loop->getHeader();
  const auto exits = successors(header);
  const auto exit = find_if(exits, [&](BasicBlock *next) { return !loop->contains(next); });
  if (exit == exits.end() || (*exit)->getSinglePredecessor() != header ||
      !(*exit)->phis().empty() || !hasSingleElement(header->phis()) ||
      step.getArgOperand(0) != &header->front())
    return std::nullopt;
  return ItemLoop{loop, &step, *exit};
}

class Spreader {
public:
  explicit Spreader(Function &kernel)
      : kernel_(kernel), dominators_(kernel), loops_(dominators_), builder_(kernel.getContext()) {}

  bool plan() {
    if (!find_item_loops() || any_of(instructions(kernel_), counts_on_solitude) ||
        any_of(instructions(kernel_), [&](Instruction &each) { return leaves_item_scope(each); }) ||
        !sort_variables())
      return false;
    for (Instruction &instruction : instructions(kernel_))
      if (is_leaders_work(instruction))
        leaders_work_.push_back(&instruction);
    return true;
  }

  void apply() {
    for (CallInst *barrier : calls_to(Builtin::work_group_barrier, kernel_))
      barrier->eraseFromParent();
    for (CallInst *query : calls_to(Builtin::local_id, kernel_))
      replace_call(*query, builder_.getInt64(0));
    for_each(item_loops_, [&](const ItemLoop &each) { run_one_trip(each); });
    for_each(leaders_work_, [&](Instruction *each) { leave_to_leader(*each); });
    for_each(shared_, [&](AllocaInst *each) { share(*each); });
  }

private:
  bool is_at_item_scope(const BasicBlock *block) const { return item_scope_.contains(block); }

  bool find_item_loops() {
    for (CallInst *step : marks_in(kernel_, next_item)) {
      const std::optional<ItemLoop> found = item_loop_of(*step, loops_);
      if (!found)
        return false;
      item_loops_.push_back(*found);
      // Unlike the loop's own blocks, these include the ways to an error.
      for (const BasicBlock &block : kernel_)
        if (dominators_.dominates(found->loop->getHeader(), &block) &&
            !dominators_.dominates(found->exit, &block))
          item_scope_.insert(&block);
    }
    const auto has_every_axis = [&](const ItemLoop &outer) {
      const auto is_within = [&](const ItemLoop &each) { return outer.loop->contains(each.loop); };
      return is_at_item_scope(outer.loop->getLoopPreheader()) ||
             count_if(item_loops_, is_within) == kernel_info(kernel_).dimensions;
    };
    return !item_loops_.empty() && all_of(item_loops_, has_every_axis);
  }

  bool leaves_item_scope(const Instruction &value) const {
    return is_at_item_scope(value.getParent()) && any_of(value.users(), [&](const User *user) {
             return !is_at_item_scope(cast<Instruction>(user)->getParent());
           });
  }

  /// Whether every thread can keep an equal copy: work-items only read it, and it does not escape.
  bool can_replicate(const Value &address) const {
    return all_of(address.uses(), [&](const Use &use) {
      const auto *user = cast<Instruction>(use.getUser());
      if (isa<GetElementPtrInst>(user))
        return can_replicate(*user);
      if (user->isVolatile() || user->isAtomic())
        return false;
      if (&use == destination_of(*user))
        return !is_at_item_scope(user->getParent());
      return isa<LoadInst, MemTransferInst>(user) || user->isLifetimeStartOrEnd();
    });
  }

  static const Use *destination_of(const Instruction &write) {
    if (isa<StoreInst>(write))
      return &write.getOperandUse(StoreInst::getPointerOperandIndex());
    const auto *transfer = dyn_cast<MemIntrinsic>(&write);
    return transfer ? &transfer->getRawDestUse() : nullptr;
  }

  /// A variable belongs to the scope in which its life starts.
  bool sort_variables() {
    std::uint64_t bytes = 0;
    for (Instruction &instruction : instructions(kernel_)) {
      auto *variable = dyn_cast<AllocaInst>(&instruction);
      if (!variable)
        continue;
      if (can_replicate(*variable)) {
        replicated_.insert(variable);
        continue;
      }
      const auto life = find_if(variable->users(), IsaPred<LifetimeIntrinsic>);
      if (life == variable->user_end() || !variable->isStaticAlloca())
        return false;
      if (!is_at_item_scope(cast<Instruction>(*life)->getParent())) {
        shared_.push_back(variable);
        bytes += *variable->getAllocationSize(kernel_.getDataLayout());
      }
    }
    return bytes <= max_shared_bytes;
  }

  bool is_leaders_work(const Instruction &instruction) const {
    if (!instruction.mayWriteToMemory() || is_at_item_scope(instruction.getParent()) ||
        isAssumeLikeIntrinsic(&instruction) || is_group_barrier(instruction) ||
        called_builtin(instruction) == Builtin::raise)
      return false;
    const Use *destination = destination_of(instruction);
    return !destination || !replicated_.contains(getUnderlyingObject(destination->get(), 0));
  }

  void barrier_at(BasicBlock::iterator place) {
    builder_.SetInsertPoint(place);
    call_builtin(builder_, Builtin::work_group_barrier, builder_.getVoidTy(), {});
  }

  Value *local_id(Value *axis) {
    return call_builtin(builder_, Builtin::local_id, builder_.getInt64Ty(), axis);
  }

  Value *group_memory(std::uint64_t bytes, Align alignment) {
    auto *key = new GlobalVariable(*kernel_.getParent(), builder_.getInt8Ty(), true,
                                   GlobalValue::PrivateLinkage, builder_.getInt8(0));
    return call_builtin(builder_, Builtin::group_memory, builder_.getPtrTy(),
                        {key, builder_.getInt64(bytes), builder_.getInt64(alignment.value())});
  }

  void run_one_trip(const ItemLoop &items) {
    BasicBlock *header = items.loop->getHeader();
    BasicBlock *before = items.loop->getLoopPreheader();
    BasicBlock *latch = items.loop->getLoopLatch();
    if (!is_at_item_scope(before)) {
      barrier_at(before->getTerminator()->getIterator());
      barrier_at(items.exit->begin());
    }
    builder_.SetInsertPoint(before->getTerminator());
    header->front().replaceAllUsesWith(local_id(items.step->getArgOperand(1)));
    header->front().eraseFromParent();
    latch->getTerminator()->replaceSuccessorWith(header, items.exit);
  }

  void leave_to_leader(Instruction &work) {
    barrier_at(work.getIterator());
    const DataLayout &layout = kernel_.getDataLayout();
    Value *slot = !work.use_empty() ? group_memory(layout.getTypeAllocSize(work.getType()),
                                                   layout.getABITypeAlign(work.getType()))
                                    : nullptr;
    Value *ids = builder_.CreateOr({local_id(builder_.getInt32(0)), local_id(builder_.getInt32(1)),
                                    local_id(builder_.getInt32(2))});
    Instruction *if_leader = SplitBlockAndInsertIfThen(builder_.CreateIsNull(ids), &work, false);
    barrier_at(work.getIterator());
    if (slot)
      work.replaceAllUsesWith(builder_.CreateLoad(work.getType(), slot));
    work.moveBefore(if_leader->getIterator());
    if (slot)
      IRBuilder<>(if_leader).CreateStore(&work, slot);
  }

  void share(AllocaInst &variable) {
    for (User *user : make_early_inc_range(variable.users()))
      if (auto *marker = dyn_cast<LifetimeIntrinsic>(user))
        marker->eraseFromParent();
    builder_.SetInsertPoint(&variable);
    variable.replaceAllUsesWith(
        group_memory(*variable.getAllocationSize(kernel_.getDataLayout()), variable.getAlign()));
    variable.eraseFromParent();
  }

  Function &kernel_;
  DominatorTree dominators_;
  LoopInfo loops_;
  IRBuilder<> builder_;
  SmallVector<ItemLoop> item_loops_;
  SmallPtrSet<const BasicBlock *, 32> item_scope_;
  SmallVector<AllocaInst *> shared_;
  SmallPtrSet<const Value *, 8> replicated_;
  SmallVector<Instruction *> leaders_work_;
};

} // namespace

void keep_hierarchical_marks(Module &module) {
  SmallVector<Function *> marks;
  for (const StringRef name : {runs_group, next_item})
    if (Function *mark = module.getFunction(name))
      marks.push_back(mark);
  for (Function *function : functions_reaching(marks))
    if (is_contained(marks, function)) {
      function->removeFnAttr(Attribute::AlwaysInline);
      function->setDoesNotAccessMemory();
    } else if (!is_kernel(*function) && !function->hasFnAttribute(Attribute::NoInline)) {
      function->addFnAttr(Attribute::AlwaysInline);
    }
}

void spread_items(Function &kernel, const Steps &steps) {
  if (!marks_in(kernel, runs_group).empty()) {
    expose_variables(kernel, steps);
    if (Spreader spreader(kernel); spreader.plan())
      spreader.apply();
  }
  for (CallInst *mark : marks_in(kernel, runs_group))
    replace_call(*mark, mark->getArgOperand(0));
  for (CallInst *mark : marks_in(kernel, next_item)) {
    IRBuilder<> builder(mark);
    replace_call(*mark, builder.CreateAdd(mark->getArgOperand(0), builder.getInt64(1)));
  }
}

} // namespace scythe::nvptx
