#include "compiler/cpu/finish/run_groups.hpp"

#include "compiler/cpu/finish/split_at_barriers.hpp"
#include "compiler/cpu/launch_context.hpp"
#include "compiler/cpu/prepare/specialise.hpp"
#include "compiler/cpu/structured.hpp"
#include "compiler/kernel_ir/builtins.hpp"

#include <scythe/abi/cpu_image.hpp>

#include <llvm/Analysis/CFG.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

/// The parameters of `abi::CpuFunction`.
enum Parameter : unsigned { closure, context, first_group, last_group, local_memory, scratch };

Function &declare_runner(Function &kernel, const Twine &suffix) {
  Type *pointer = PointerType::getUnqual(kernel.getContext());
  Type *size = Type::getInt64Ty(kernel.getContext());
  Function &runner = *Function::Create(
      FunctionType::get(kernel.getReturnType(), {pointer, pointer, size, size, pointer, pointer},
                        false),
      GlobalValue::InternalLinkage, kernel.getName() + suffix, kernel.getParent());
  runner.setDoesNotThrow();
  runner.addFnAttr(Attribute::NoInline);
  describe_inputs(kernel, *runner.getArg(closure), *runner.getArg(context));
  for (Parameter memory : {local_memory, scratch}) {
    runner.addParamAttr(memory, Attribute::NoAlias);
    runner.addParamAttr(
        memory, Attribute::getWithAlignment(kernel.getContext(), Align(abi::cpu_memory_alignment)));
  }
  BasicBlock::Create(kernel.getContext(), "entry", &runner);
  return runner;
}

/// Whether a launch is what `Layout::rows` assumes, leaving aside the length of its rows.
Value *is_plain_launch(IRBuilderBase &builder, LaunchContext launch, unsigned dimensions) {
  Value *excess = builder.getInt64(0);
  for (unsigned axis = 0; axis < dimensions; ++axis)
    excess = builder.CreateOr(
        {builder.CreateLShr(launch.global_size(axis), 31), launch.offset(axis), excess});
  return builder.CreateIsNull(excess);
}

/// Whether a kernel only streams through rows, and cannot tell in which order its items run. Any
/// other may gain from the shape of its groups, which keeps what it reuses in the cache.
bool only_streams(Function &kernel, const FinishedBody &body) {
  if (body.variant.layout != Layout::rows || body.scratch_bytes != 0 ||
      body.function->hasFnAttribute(gathers_attribute) ||
      !input(*body.function, Input::local_memory)->use_empty() ||
      !input(*body.function, Input::sub_group)->use_empty())
    return false;
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> back_edges;
  FindFunctionBackedges(kernel, back_edges);
  return back_edges.empty() && none_of(instructions(kernel), [](const Instruction &instruction) {
           const auto *call = dyn_cast<CallInst>(&instruction);
           return instruction.isAtomic() || instruction.isVolatile() ||
                  (call && !call->getCalledFunction()->isDeclaration());
         });
}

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
    std::fill(&inputs_[index_of(Input::sub_group)], &inputs_[index_of(Input::resuming)],
              builder_.getInt32(0));
    set(Input::resuming, builder_.getFalse());
    for (unsigned axis = 0; axis < 3; ++axis)
      local_size_[axis] = local_size(axis);
  }

  void run_nd_range(const FinishedBody &body) {
    AllocaInst *vector_index = builder_.CreateAlloca(builder_.getInt32Ty());
    AllocaInst *states = builder_.CreateAlloca(builder_.getInt32Ty());
    const auto run_vector = [&] {
      Value *index = builder_.CreateLoad(builder_.getInt32Ty(), vector_index);
      builder_.CreateStore(builder_.CreateNUWAdd(index, builder_.getInt32(1)), vector_index);
      Value *share = builder_.CreateInBoundsGEP(
          ArrayType::get(builder_.getInt8Ty(), body.scratch_bytes), runner_.getArg(scratch),
          builder_.CreateZExt(index, builder_.getInt64Ty()));
      set(Input::sub_group, index);
      set(Input::scratch, share);
      call(body);
      if (body.scratch_bytes != 0)
        builder_.CreateStore(builder_.CreateOr(builder_.CreateLoad(builder_.getInt32Ty(), states),
                                               builder_.CreateLoad(builder_.getInt32Ty(), share)),
                             states);
    };

    for_each_group([&] {
      BasicBlock *before = builder_.GetInsertBlock();
      BasicBlock *round = add_block(builder_, "round");
      builder_.CreateBr(round);
      builder_.SetInsertPoint(round);
      PHINode *resuming = builder_.CreatePHI(builder_.getInt1Ty(), 2);
      set(Input::resuming, resuming);
      builder_.CreateStore(builder_.getInt32(0), vector_index);
      builder_.CreateStore(builder_.getInt32(returned_state), states);
      if (body.variant.layout == Layout::rows)
        for_each_row_vector(2, body.variant.width, run_vector);
      else
        for_each_flat_vector(builder_.getInt64(0), item_count(), body.variant.width, run_vector);

      static_assert(returned_state == 0);
      Value *all_states = builder_.CreateLoad(builder_.getInt32Ty(), states);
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

  /// Runs each row across all neighbouring groups before the next, since the processor prefetches
  /// long rows and not tiles.
  void run_row_by_row(const FinishedBody &body) {
    for_each_row_of_groups([&](Value *from, Value *to) {
      for_each_position(2, local_size_[2], 1, [&] {
        for_each_position(1, local_size_[1], 1, [&] {
          along_row(from, to, [&] {
            builder_.GetInsertBlock()->setName("across_groups");
            for_each_position(0, local_size_[0], body.variant.width, [&] { call(body); });
          });
        });
      });
    });
  }

  /// `whole`, if there is one, takes the full vectors of each piece of a row, and `rest` the
  /// others.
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
      Value *done = builder_.getInt64(0);
      if (whole) {
        const unsigned width = whole->variant.width;
        done =
            builder_.CreateSelect(is_plain, builder_.CreateAnd(count, -std::uint64_t{width}), done);
        when(builder_.CreateIsNotNull(done),
             [&] { for_each_position(0, done, width, [&] { call_for_rows(*whole); }); });
      }
      when(builder_.CreateICmpULT(done, count), [&] {
        set(Input::global_x, builder_.getInt64(0));
        for_each_flat_vector(done, count, rest.variant.width, [&] { call_for_rows(rest); });
      });
    });
  }

private:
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
    return launch_.local_size(axis);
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

  void for_each_position(unsigned axis, Value *end, unsigned step, function_ref<void()> inside) {
    Value *start = group_start(axis);
    emit_loop(builder_, builder_.getInt64(0), end, step, [&](Value *id) {
      set(Input::local_x, id, axis);
      set(Input::global_x, builder_.CreateNUWAdd(start, id), axis);
      inside();
    });
  }

  void for_each_row_vector(unsigned axis, unsigned width, function_ref<void()> run_vector) {
    if (axis == 0)
      for_each_position(0, local_size_[0], width, run_vector);
    else
      for_each_position(axis, local_size_[axis], 1,
                        [&] { for_each_row_vector(axis - 1, width, run_vector); });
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
};

} // namespace

Function &build_runner(Function &kernel, ArrayRef<FinishedBody> bodies, unsigned band) {
  const KernelInfo info = kernel_info(kernel);
  Function &runner = declare_runner(kernel, ".run");
  if (info.kind == abi::KernelKind::range) {
    GroupLoop(runner, info)
        .run_range(bodies.size() > 1 ? &bodies.front() : nullptr, bodies.back(), band);
    return runner;
  }
  if (bodies.size() == 1) {
    GroupLoop(runner, info).run_nd_range(bodies.front());
    return runner;
  }

  IRBuilder<> builder(&runner.getEntryBlock());
  LaunchContext launch(builder, runner.getArg(context));
  Value *is_plain = is_plain_launch(builder, launch, info.dimensions);
  for (const FinishedBody &body : bodies) {
    const auto [width, layout] = body.variant;
    Function &variant =
        declare_runner(kernel, (layout == Layout::rows ? ".rows" : ".flat") + Twine(width));
    if (info.dimensions > 1 && only_streams(kernel, body))
      GroupLoop(variant, info).run_row_by_row(body);
    else
      GroupLoop(variant, info).run_nd_range(body);

    BasicBlock *unsuited = nullptr;
    if (layout == Layout::rows) {
      unsuited = add_block(builder, "unsuited");
      BasicBlock *suited = add_block(builder, "suited");
      Value *fills_vectors =
          builder.CreateIsNull(builder.CreateAnd(launch.local_size(0), width - 1));
      builder.CreateCondBr(builder.CreateAnd(is_plain, fills_vectors), suited, unsuited);
      builder.SetInsertPoint(suited);
    }
    builder.CreateCall(&variant, to_vector_of<Value *>(make_pointer_range(runner.args())))
        ->setTailCall();
    builder.CreateRetVoid();
    if (unsuited)
      builder.SetInsertPoint(unsuited);
  }
  return runner;
}

} // namespace scythe::cpu
