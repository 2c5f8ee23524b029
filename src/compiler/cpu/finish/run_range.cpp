#include "compiler/cpu/finish/run_range.hpp"

#include "compiler/cpu/structured.hpp"

using namespace llvm;

namespace scythe::cpu {
namespace {

using namespace runner_parameter;

class RangeLoop : GroupLoop {
public:
  RangeLoop(Function &runner, const KernelInfo &info) : GroupLoop(runner, info) {}

  void run(const FinishedBody *whole, const FinishedBody &rest, unsigned band) {
    Value *is_plain = is_plain_launch(builder_, launch_, info_.dimensions);
    for_each_group([&] {
      Value *top = get(Input::group_y);
      Value *rows = band > 1 ? rows_led(band) : builder_.getInt64(1);
      const auto call_for_rows = [&](const FinishedBody &body) {
        emit_loop(builder_, builder_.getInt64(0), rows, 1, [&](Value *row) {
          set(Input::group_y, builder_.CreateNUWAdd(top, row));
          set(Input::global_y, get(Input::group_y));
          call(body);
        });
      };
      set(Input::global_z, get(Input::group_z));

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
        emit_when(builder_, builder_.CreateICmpULT(first, done), [&] {
          for_each_position(0, first, done, width, [&] { call_for_rows(*whole); });
        });
        return done;
      };
      const auto run_rest = [&](Value *first, Value *end) {
        emit_when(builder_, builder_.CreateICmpULT(first, end), [&] {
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

  /// Of the groups that lie under each other in a band, and were given to this call, the first does
  /// the work of all. Returns how many those are, or 0 if this is not the first.
  Value *rows_led(unsigned band) {
    Value *y = get(Input::group_y);
    Value *length = launch_.group_count(0);
    Value *height = launch_.group_count(1);
    Value *row = builder_.CreateAdd(builder_.CreateMul(get(Input::group_z), height), y);
    Value *id = builder_.CreateAdd(builder_.CreateMul(row, length), get(Input::group_x));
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
};

} // namespace

void run_range(Function &runner, const KernelInfo &info, const FinishedBody *whole,
               const FinishedBody &rest, unsigned band) {
  RangeLoop(runner, info).run(whole, rest, band);
}

} // namespace scythe::cpu
