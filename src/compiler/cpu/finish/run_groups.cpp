#include "compiler/cpu/finish/run_groups.hpp"

#include "compiler/cpu/structured.hpp"
#include "compiler/kernel_ir/builtins.hpp"

#include <scythe/abi/cpu_image.hpp>

#include <llvm/IR/Module.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

class NdRangeLoop : GroupLoop {
public:
  NdRangeLoop(Function &runner, const KernelInfo &info, Variant variant)
      : GroupLoop(runner, info, variant.lane_axis) {}

  void run_nd_range(const FinishedBody &body) {
    vector_index_ = builder_.CreateAlloca(builder_.getInt32Ty());
    if (body.variant.joins_groups)
      run_joined(body);
    else if (body.split.is_in_step())
      run_phases(body);
    else
      run_rounds(body);
  }

  void run_row_by_row(const FinishedBody &body) {
    for_each_row_of_groups([&](Value *from, Value *to) {
      for_each_position(2, 1, [&] {
        for_each_position(1, 1, [&] {
          along_row(from, to, [&] {
            builder_.GetInsertBlock()->setName("across_groups");
            for_each_position(0, body.variant.width, [&] { call(body); });
          });
        });
      });
    });
  }

private:
  void run_joined(const FinishedBody &body) {
    for_each_row_of_groups([&](Value *from, Value *to) {
      emit_loop(builder_, from, to, max_joined_groups, [&](Value *x) {
        Value *groups = lesser(builder_.CreateNUWSub(to, x), builder_.getInt64(max_joined_groups));
        set(Input::group_x, x);
        set(Input::joined_row, builder_.CreateNUWMul(groups, local_size_[0]));
        for_each_flat_vector(builder_.getInt64(0), builder_.CreateNUWMul(groups, item_count()),
                             body.variant.width, [&] { call(body); });
      });
    });
  }

  /// Each vector goes on from wherever it stopped, until all have returned.
  void run_rounds(const FinishedBody &body) {
    Type *word = builder_.getInt32Ty();
    AllocaInst *states = builder_.CreateAlloca(word);
    for_each_group([&] {
      BasicBlock *before = builder_.GetInsertBlock();
      BasicBlock *round = add_block(builder_, "round");
      builder_.CreateBr(round);
      builder_.SetInsertPoint(round);
      PHINode *resuming = builder_.CreatePHI(builder_.getInt1Ty(), 2);
      set(Input::phase, builder_.CreateZExt(resuming, word));
      builder_.CreateStore(builder_.getInt32(returned_state), states);
      for_each_vector(body, [&] {
        call(body);
        if (!body.split.has_barriers)
          return;
        Value *state = builder_.CreateLoad(word, get(Input::scratch));
        builder_.CreateStore(builder_.CreateOr(builder_.CreateLoad(word, states), state), states);
      });

      static_assert(returned_state == 0);
      Value *all_states = builder_.CreateLoad(word, states);
      if (info_.flags & abi::synchronises_groups)
        meet_other_groups(all_states);
      Value *any_waits = builder_.CreateIsNotNull(all_states);
      resuming->addIncoming(builder_.getFalse(), before);
      resuming->addIncoming(builder_.getTrue(), builder_.GetInsertBlock());
      BasicBlock *after = add_block(builder_, "group.done");
      builder_.CreateCondBr(any_waits, round, after);
      builder_.SetInsertPoint(after);
    });
  }

  /// Each phase is a loop of its own. Every vector starts it from the same group state and ends it
  /// with the same, so LLVM keeps that in registers and works on it outside the loop.
  void run_phases(const FinishedBody &body) {
    const std::uint64_t bytes = body.split.group_state_bytes;
    const Align alignment(abi::cpu_memory_alignment);
    AllocaInst *before = builder_.CreateAlloca(ArrayType::get(builder_.getInt8Ty(), bytes));
    AllocaInst *after = builder_.CreateAlloca(before->getAllocatedType());
    before->setAlignment(alignment);
    after->setAlignment(alignment);
    set(Input::group_state, after);
    runner_.addFnAttr(phases_attribute);

    for_each_group([&] {
      SmallVector<BasicBlock *> starts(body.split.next_states.size());
      std::ranges::generate(starts, [&] { return add_block(builder_, "phase"); });
      BasicBlock *done = add_block(builder_, "group.done");
      const auto block_for = [&](unsigned state) {
        return state == returned_state ? done : starts[state];
      };
      builder_.CreateMemSet(before, builder_.getInt8(0), bytes, alignment);
      builder_.CreateBr(starts.front());

      for (auto [phase, states] : enumerate(body.split.next_states)) {
        builder_.SetInsertPoint(starts[phase]);
        set(Input::phase, builder_.getInt32(phase));
        for_each_vector(body, [&] {
          builder_.CreateMemCpy(after, alignment, before, alignment, bytes);
          call(body);
        });
        builder_.CreateMemCpy(before, alignment, after, alignment, bytes);
        SwitchInst *onward = builder_.CreateSwitch(
            builder_.CreateLoad(builder_.getInt32Ty(), before), block_for(states.front()));
        for (const unsigned state : drop_begin(states))
          onward->addCase(builder_.getInt32(state), block_for(state));
      }
      builder_.SetInsertPoint(done);
    });
  }

  void for_each_vector(const FinishedBody &body, Inside inside) {
    const auto run_vector = [&] {
      Value *index = builder_.CreateLoad(builder_.getInt32Ty(), vector_index_);
      builder_.CreateStore(builder_.CreateNUWAdd(index, builder_.getInt32(1)), vector_index_);
      set(Input::sub_group, index);
      set(Input::scratch,
          builder_.CreateInBoundsGEP(ArrayType::get(builder_.getInt8Ty(), body.split.scratch_bytes),
                                     runner_.getArg(runner_parameter::scratch),
                                     builder_.CreateZExt(index, builder_.getInt64Ty())));
      inside();
    };
    builder_.CreateStore(builder_.getInt32(0), vector_index_);
    if (body.variant.layout == Layout::rows)
      for_each_row_vector(2, body.variant.width, run_vector);
    else
      for_each_flat_vector(builder_.getInt64(0), item_count(), body.variant.width, run_vector);
  }

  /// The runtime sets the group aside within this call, until all others have made it too.
  void meet_other_groups(Value *states) {
    emit_when(builder_, builder_.CreateIsNotNull(builder_.CreateAnd(states, root_barrier_bit)),
              [&] {
                builder_.CreateCall(runner_.getParent()->getOrInsertFunction(
                    name_of(Builtin::root_barrier), builder_.getVoidTy()));
              });
  }

  Value *item_count() {
    return builder_.CreateMul(builder_.CreateMul(local_size_[0], local_size_[1]), local_size_[2]);
  }

  void for_each_row_vector(unsigned axis, unsigned width, Inside run_vector) {
    if (axis == 0)
      for_each_position(0, width, run_vector);
    else
      for_each_position(axis, 1, [&] { for_each_row_vector(axis - 1, width, run_vector); });
  }

  AllocaInst *vector_index_ = nullptr;
};

} // namespace

void run_nd_range(Function &runner, const KernelInfo &info, const FinishedBody &body) {
  NdRangeLoop(runner, info, body.variant).run_nd_range(body);
}

void run_row_by_row(Function &runner, const KernelInfo &info, const FinishedBody &body) {
  NdRangeLoop(runner, info, body.variant).run_row_by_row(body);
}

} // namespace scythe::cpu
