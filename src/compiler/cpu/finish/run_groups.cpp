#include "compiler/cpu/finish/run_groups.hpp"

#include "compiler/cpu/structured.hpp"
#include "compiler/kernel_ir/builtins.hpp"

#include <scythe/abi/cpu_image.hpp>

#include <llvm/IR/Module.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

using namespace runner_parameter;

class GroupLoop {
public:
  GroupLoop(Function &runner, const KernelInfo &info)
      : runner_(runner), info_(info), builder_(&runner.getEntryBlock()),
        launch_(builder_, runner.getArg(context)), inputs_(input_count) {
    set(Input::closure, runner.getArg(closure));
    set(Input::context, runner.getArg(context));
    set(Input::local_memory, runner.getArg(local_memory));
    set(Input::scratch, runner.getArg(scratch));
    std::fill(&inputs_[index_of(Input::group_x)], &inputs_[index_of(Input::sub_group)],
              builder_.getInt64(0));
    std::fill(&inputs_[index_of(Input::sub_group)], &inputs_[index_of(Input::group_state)],
              builder_.getInt32(0));
    for (const Input room : {Input::group_state, Input::shortfall})
      set(room, PoisonValue::get(builder_.getPtrTy()));
    for (unsigned axis = 0; axis < 3; ++axis)
      local_size_[axis] = local_size(axis);
  }

  void run_nd_range(const FinishedBody &body) {
    vector_index_ = builder_.CreateAlloca(builder_.getInt32Ty());
    if (body.split.is_in_step())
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

  void run_range(const FinishedBody *whole, const FinishedBody &rest, unsigned band) {
    Value *is_plain = is_plain_launch(builder_, launch_, info_.dimensions);
    for_each_group([&] {
      Value *top = inputs_[index_of(Input::group_y)];
      Value *rows = band > 1 ? rows_led(band) : builder_.getInt64(1);
      const auto call_for_rows = [&](const FinishedBody &body) {
        emit_loop(builder_, builder_.getInt64(0), rows, 1, [&](Value *row) {
          set(Input::group_y, builder_.CreateNUWAdd(top, row));
          set(Input::global_y, inputs_[index_of(Input::group_y)]);
          call(body);
        });
      };
      set(Input::global_z, inputs_[index_of(Input::group_z)]);

      Value *left = builder_.CreateNUWSub(launch_.global_size(0), group_start(0));
      Value *count =
          builder_.CreateSelect(builder_.CreateIsNull(rows), rows, lesser(left, local_size_[0]));
      const auto run_whole = [&](Value *first, Value *end) -> Value * {
        if (!whole)
          return first;
        const unsigned width = whole->variant.width;
        Value *length =
            builder_.CreateAnd(builder_.CreateNUWSub(end, first), -std::uint64_t{width});
        Value *done = builder_.CreateSelect(is_plain, builder_.CreateNUWAdd(first, length), first);
        when(builder_.CreateICmpULT(first, done),
             [&] { for_each_position(0, first, done, width, [&] { call_for_rows(*whole); }); });
        return done;
      };
      const auto run_rest = [&](Value *first, Value *end) {
        when(builder_.CreateICmpULT(first, end), [&] {
          set(Input::global_x, builder_.getInt64(0));
          for_each_flat_vector(first, end, rest.variant.width, [&] { call_for_rows(rest); });
        });
      };
      if (whole && whole->variant.starts_anywhere)
        align_output(count, whole->variant.width, run_whole, run_rest);
      else
        run_rest(run_whole(builder_.getInt64(0), count), count);
    });
  }

private:
  /// Runs `count` items in two parts. The first is one whole vector, which tells how far its output
  /// is from a cache line, and then as many items more. So the second can stream whole lines.
  void align_output(Value *count, unsigned width,
                    function_ref<Value *(Value *first, Value *end)> run_whole,
                    function_ref<void(Value *first, Value *end)> run_rest) {
    Value *zero = builder_.getInt64(0);
    IRBuilder<> at_entry(&runner_.getEntryBlock().front());
    AllocaInst *shortfall = at_entry.CreateAlloca(zero->getType());
    AllocaInst *position = at_entry.CreateAlloca(zero->getType());
    set(Input::shortfall, shortfall);
    builder_.CreateStore(zero, position);
    emit_loop(builder_, zero, builder_.getInt64(2), 1, [&](Value *part) {
      const auto end_at = [&](Value *limit) {
        return builder_.CreateSelect(builder_.CreateIsNull(part), lesser(limit, count), count);
      };
      builder_.CreateStore(zero, shortfall);
      Value *first = builder_.CreateLoad(zero->getType(), position);
      Value *done = run_whole(first, end_at(builder_.getInt64(width)));
      Value *end =
          end_at(builder_.CreateNUWAdd(done, builder_.CreateLoad(zero->getType(), shortfall)));
      run_rest(done, end);
      builder_.CreateStore(end, position);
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
        Value *state = builder_.CreateLoad(word, inputs_[index_of(Input::scratch)]);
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

  void for_each_vector(const FinishedBody &body, function_ref<void()> inside) {
    const auto run_vector = [&] {
      Value *index = builder_.CreateLoad(builder_.getInt32Ty(), vector_index_);
      builder_.CreateStore(builder_.CreateNUWAdd(index, builder_.getInt32(1)), vector_index_);
      set(Input::sub_group, index);
      set(Input::scratch,
          builder_.CreateInBoundsGEP(ArrayType::get(builder_.getInt8Ty(), body.split.scratch_bytes),
                                     runner_.getArg(scratch),
                                     builder_.CreateZExt(index, builder_.getInt64Ty())));
      inside();
    };
    builder_.CreateStore(builder_.getInt32(0), vector_index_);
    if (body.variant.layout == Layout::rows)
      for_each_row_vector(2, body.variant.width, run_vector);
    else
      for_each_flat_vector(builder_.getInt64(0), item_count(), body.variant.width, run_vector);
  }

  void set(Input input, Value *value, unsigned axis = 0) { inputs_[index_of(input, axis)] = value; }

  void call(const FinishedBody &body) {
    body.function->addFnAttr(Attribute::AlwaysInline);
    builder_.CreateCall(body.function, inputs_);
  }

  void when(Value *condition, function_ref<void()> then) {
    emit_if(builder_, condition, [&] { return then(), nullptr; }, [] { return nullptr; });
  }

  /// The runtime sets the group aside within this call, until all others have made it too.
  void meet_other_groups(Value *states) {
    when(builder_.CreateIsNotNull(builder_.CreateAnd(states, root_barrier_bit)), [&] {
      builder_.CreateCall(runner_.getParent()->getOrInsertFunction(name_of(Builtin::root_barrier),
                                                                   builder_.getVoidTy()));
    });
  }

  Value *local_size(unsigned axis) {
    const bool is_range = info_.kind == abi::KernelKind::range;
    if (axis >= (is_range ? 1 : info_.dimensions) || info_.kind == abi::KernelKind::single_task)
      return builder_.getInt64(1);
    if (info_.work_group_size[axis] != 0 && !is_range)
      return builder_.getInt64(info_.work_group_size[axis]);
    return is_range ? launch_.local_size(axis) : launch_.nd_range_local_size(axis);
  }

  Value *lesser(Value *a, Value *b) {
    return builder_.CreateBinaryIntrinsic(Intrinsic::umin, a, b);
  }

  /// Of the groups that lie under each other in a band, and were given to this call, the first does
  /// the work of all. Returns how many those are, or 0 if this is not the first.
  Value *rows_led(unsigned band) {
    Value *y = inputs_[index_of(Input::group_y)];
    Value *length = launch_.group_count(0);
    Value *height = launch_.group_count(1);
    Value *row =
        builder_.CreateAdd(builder_.CreateMul(inputs_[index_of(Input::group_z)], height), y);
    Value *id =
        builder_.CreateAdd(builder_.CreateMul(row, length), inputs_[index_of(Input::group_x)]);
    Value *in_band = builder_.CreateAnd(y, band - 1);
    Value *is_first = builder_.CreateOr(
        builder_.CreateIsNull(in_band),
        builder_.CreateICmpULT(builder_.CreateSub(id, runner_.getArg(first_group)), length));
    Value *later = builder_.CreateSub(runner_.getArg(last_group), id);
    Value *given = builder_.CreateUDiv(
        builder_.CreateAdd(later, builder_.CreateSub(length, builder_.getInt64(1))), length);
    Value *rows = lesser(lesser(given, builder_.CreateSub(height, y)),
                         builder_.CreateSub(builder_.getInt64(band), in_band));
    return builder_.CreateSelect(is_first, rows, builder_.getInt64(0));
  }

  Value *item_count() {
    return builder_.CreateMul(builder_.CreateMul(local_size_[0], local_size_[1]), local_size_[2]);
  }

  Value *group_start(unsigned axis) {
    return builder_.CreateNUWMul(inputs_[index_of(Input::group_x, axis)], local_size_[axis]);
  }

  void along_row(Value *from, Value *to, function_ref<void()> run_group) {
    emit_loop(builder_, from, to, 1, [&](Value *x) {
      set(Input::group_x, x);
      run_group();
    });
  }

  void for_each_group(function_ref<void()> run_group) {
    for_each_row_of_groups([&](Value *from, Value *to) { along_row(from, to, run_group); });
  }

  /// Divides once for each row.
  void for_each_row_of_groups(function_ref<void(Value *from, Value *to)> run_groups) {
    Value *first = runner_.getArg(first_group);
    Value *last = runner_.getArg(last_group);
    const auto across_rows = [&] {
      Value *length = launch_.group_count(0);
      Value *row_end = builder_.CreateUDiv(
          builder_.CreateAdd(last, builder_.CreateSub(length, builder_.getInt64(1))), length);
      emit_loop(builder_, builder_.CreateUDiv(first, length), row_end, 1, [&](Value *row) {
        set(Input::group_y, row);
        if (info_.dimensions == 3) {
          set(Input::group_y, builder_.CreateURem(row, launch_.group_count(1)));
          set(Input::group_z, builder_.CreateUDiv(row, launch_.group_count(1)));
        }
        Value *start = builder_.CreateMul(row, length);
        run_groups(builder_.CreateBinaryIntrinsic(Intrinsic::usub_sat, first, start),
                   builder_.CreateBinaryIntrinsic(Intrinsic::umin, builder_.CreateSub(last, start),
                                                  length));
      });
    };
    when(builder_.CreateICmpULT(first, last),
         [&] { info_.dimensions > 1 ? across_rows() : run_groups(first, last); });
    builder_.CreateRetVoid();
  }

  void for_each_position(unsigned axis, unsigned step, function_ref<void()> inside) {
    for_each_position(axis, builder_.getInt64(0), local_size_[axis], step, inside);
  }

  void for_each_position(unsigned axis, Value *first, Value *end, unsigned step,
                         function_ref<void()> inside) {
    Value *start = group_start(axis);
    emit_loop(builder_, first, end, step, [&](Value *id) {
      set(Input::local_x, id, axis);
      set(Input::global_x, builder_.CreateNUWAdd(start, id), axis);
      inside();
    });
  }

  void for_each_row_vector(unsigned axis, unsigned width, function_ref<void()> run_vector) {
    if (axis == 0)
      for_each_position(0, width, run_vector);
    else
      for_each_position(axis, 1, [&] { for_each_row_vector(axis - 1, width, run_vector); });
  }

  void for_each_flat_vector(Value *first, Value *end, unsigned width,
                            function_ref<void()> run_vector) {
    emit_loop(builder_, first, end, width, [&](Value *id) {
      set(Input::local_x, id);
      set(Input::lane_count,
          builder_.CreateTrunc(builder_.CreateNUWSub(end, id), builder_.getInt32Ty()));
      run_vector();
    });
  }

  Function &runner_;
  KernelInfo info_;
  IRBuilder<> builder_;
  LaunchContext launch_;
  SmallVector<Value *> inputs_;
  std::array<Value *, 3> local_size_{};
  AllocaInst *vector_index_ = nullptr;
};

} // namespace

Value *is_plain_launch(IRBuilderBase &builder, LaunchContext launch, unsigned dimensions) {
  Value *excess = builder.getInt64(0);
  for (unsigned axis = 0; axis < dimensions; ++axis)
    excess = builder.CreateOr(
        {builder.CreateLShr(launch.global_size(axis), 31), launch.offset(axis), excess});
  return builder.CreateIsNull(excess);
}

void run_nd_range(Function &runner, const KernelInfo &info, const FinishedBody &body) {
  GroupLoop(runner, info).run_nd_range(body);
}

void run_row_by_row(Function &runner, const KernelInfo &info, const FinishedBody &body) {
  GroupLoop(runner, info).run_row_by_row(body);
}

void run_range(Function &runner, const KernelInfo &info, const FinishedBody *whole,
               const FinishedBody &rest, unsigned band) {
  GroupLoop(runner, info).run_range(whole, rest, band);
}

} // namespace scythe::cpu
