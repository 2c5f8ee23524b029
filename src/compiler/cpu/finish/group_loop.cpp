#include "compiler/cpu/finish/group_loop.hpp"

#include "compiler/cpu/structured.hpp"

using namespace llvm;

namespace scythe::cpu {

using namespace runner_parameter;

Value *is_plain_launch(IRBuilderBase &builder, LaunchContext launch, unsigned dimensions) {
  Value *excess = builder.getInt64(0);
  for (unsigned axis = 0; axis < dimensions; ++axis)
    excess = builder.CreateOr(
        {builder.CreateLShr(launch.global_size(axis), 31), launch.offset(axis), excess});
  return builder.CreateIsNull(excess);
}

GroupLoop::GroupLoop(Function &runner, const KernelInfo &info, unsigned lane_axis)
    : runner_(runner), info_(info), builder_(&runner.getEntryBlock()),
      launch_(builder_, runner.getArg(context), lane_axis), inputs_(input_count) {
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

void GroupLoop::call(const FinishedBody &body) {
  body.function->addFnAttr(Attribute::AlwaysInline);
  builder_.CreateCall(body.function, inputs_);
}

Value *GroupLoop::local_size(unsigned axis) {
  const bool is_range = info_.kind == abi::KernelKind::range;
  if (axis >= (is_range ? 1 : info_.dimensions) || info_.kind == abi::KernelKind::single_task)
    return builder_.getInt64(1);
  if (info_.work_group_size[axis] != 0 && !is_range)
    return builder_.getInt64(info_.work_group_size[axis]);
  return is_range ? launch_.local_size(axis) : launch_.nd_range_local_size(axis);
}

Value *GroupLoop::lesser(Value *a, Value *b) {
  return builder_.CreateBinaryIntrinsic(Intrinsic::umin, a, b);
}

Value *GroupLoop::group_start(unsigned axis) {
  return builder_.CreateNUWMul(get(Input::group_x, axis), local_size_[axis]);
}

void GroupLoop::along_row(Value *from, Value *to, Inside run_group) {
  emit_loop(builder_, from, to, 1, [&](Value *x) {
    set(Input::group_x, x);
    run_group();
  });
}

void GroupLoop::for_each_group(Inside run_group) {
  for_each_row_of_groups([&](Value *from, Value *to) { along_row(from, to, run_group); });
}

// Divides once for each row.
void GroupLoop::for_each_row_of_groups(function_ref<void(Value *from, Value *to)> run_groups) {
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
      run_groups(
          builder_.CreateBinaryIntrinsic(Intrinsic::usub_sat, first, start),
          builder_.CreateBinaryIntrinsic(Intrinsic::umin, builder_.CreateSub(last, start), length));
    });
  };
  emit_when(builder_, builder_.CreateICmpULT(first, last),
            [&] { info_.dimensions > 1 ? across_rows() : run_groups(first, last); });
  builder_.CreateRetVoid();
}

void GroupLoop::for_each_position(unsigned axis, unsigned step, Inside inside) {
  for_each_position(axis, builder_.getInt64(0), local_size_[axis], step, inside);
}

void GroupLoop::for_each_position(unsigned axis, Value *first, Value *end, unsigned step,
                                  Inside inside) {
  Value *start = group_start(axis);
  emit_loop(builder_, first, end, step, [&](Value *id) {
    set(Input::local_x, id, axis);
    set(Input::global_x, builder_.CreateNUWAdd(start, id), axis);
    inside();
  });
}

void GroupLoop::for_each_flat_vector(Value *first, Value *end, unsigned width, Inside run_vector) {
  emit_loop(builder_, first, end, width, [&](Value *id) {
    set(Input::local_x, id);
    set(Input::lane_count,
        builder_.CreateTrunc(builder_.CreateNUWSub(end, id), builder_.getInt32Ty()));
    run_vector();
  });
}

} // namespace scythe::cpu
