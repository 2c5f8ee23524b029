#include "compiler/spirv/groups/rotate_groups.hpp"

#include "compiler/common/fix_axes.hpp"
#include "compiler/common/place_group_memory.hpp"
#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/spirv/groups/hub.hpp"
#include "compiler/spirv/lower_queries.hpp"

#include <llvm/ADT/SmallPtrSet.h>

using namespace llvm;

namespace scythe::spirv {
namespace {

Value *field(IRBuilderBase &builder, std::size_t offset) {
  return builder.CreatePtrAdd(read_word(builder, abi::spirv_rotation), builder.getInt64(offset));
}

/// In the launch that the user asked for.
Value *groups_along(IRBuilderBase &builder, unsigned axis) {
  Value *items = read_word(builder, abi::spirv_global_size + axis);
  return builder.CreateUDiv(items, ask(builder, Builtin::local_size, axis));
}

class Rotation {
public:
  explicit Rotation(Entry &entry)
      : entry_(entry), kernel_(*entry.function), builder_(kernel_.getContext()) {}

  void run() {
    fix_axes(kernel_);
    entry_.module.static_local_bytes = place_group_memory(kernel_);
    // Every group runs all of the kernel, so this keeps its start inside the hub's loop.
    BasicBlock &start = kernel_.getEntryBlock();
    start.splitBasicBlock(start.getFirstNonPHIOrDbgOrAlloca());

    group_ = make_variable();
    trip_ = make_variable();
    latest_alive_ = make_variable();
    const SmallVector<CallInst *> halts = group_barriers_in(kernel_);
    for (CallInst *halt : halts)
      note_arrival(*halt);
    build_hub(kernel_, halts, Pace::together, [&](IRBuilderBase &hub, Value *) {
      return Turn{.may_go = hub.getTrue(), .is_over = choose_group(*hub.GetInsertBlock())};
    });
    answer_queries();
    move_private_memory();
  }

private:
  /// One that belongs to the real work-item. It starts as zero.
  Value *make_variable() {
    builder_.SetInsertPoint(&kernel_.getEntryBlock().front());
    AllocaInst *variable = builder_.CreateAlloca(builder_.getInt64Ty());
    builder_.SetInsertPointPastAllocas(&kernel_);
    builder_.CreateStore(builder_.getInt64(0), variable);
    own_variables_.insert(variable);
    return variable;
  }

  static Value *read(IRBuilderBase &builder, Value *address) {
    return builder.CreateLoad(builder.getInt64Ty(), address);
  }

  Value *this_trip() { return builder_.CreateAdd(read(builder_, trip_), builder_.getInt64(1)); }

  void note_arrival(CallInst &halt) {
    builder_.SetInsertPoint(&halt);
    builder_.CreateStore(this_trip(), field(builder_, offsetof(abi::SpirvRotation, alive)));
    if (called_builtin(halt) == Builtin::work_group_barrier)
      builder_.CreateStore(this_trip(), field(builder_, offsetof(abi::SpirvRotation, busy)));
  }

  /// Comes first in the hub, which then reads where the new group's work-item had halted.
  /// Returns whether all groups have returned.
  Value *choose_group(BasicBlock &hub) {
    builder_.SetInsertPoint(&hub, hub.begin());
    call_builtin(builder_, Builtin::work_group_barrier, builder_.getVoidTy(), {});
    Value *trip = this_trip();
    builder_.CreateStore(trip, trip_);
    const auto is_stamped = [&](std::size_t offset) {
      return builder_.CreateICmpEQ(read(builder_, field(builder_, offset)), trip);
    };
    Value *count = builder_.getInt64(1);
    for (unsigned axis = 0; axis < entry_.info.dimensions; ++axis)
      count = builder_.CreateMul(count, groups_along(builder_, axis));

    Value *group = read(builder_, group_);
    Value *following = builder_.CreateURem(builder_.CreateAdd(group, builder_.getInt64(1)), count);
    Value *stays = is_stamped(offsetof(abi::SpirvRotation, busy));
    builder_.CreateStore(builder_.CreateSelect(stays, group, following), group_);

    // Once a group has returned, it takes one trip to pass over it.
    Value *is_alive = is_stamped(offsetof(abi::SpirvRotation, alive));
    Value *latest = builder_.CreateSelect(is_alive, trip, read(builder_, latest_alive_));
    builder_.CreateStore(latest, latest_alive_);
    return builder_.CreateICmpUGE(builder_.CreateSub(trip, latest), count);
  }

  void answer_queries() {
    const auto group_id = [&](IRBuilder<> &builder, unsigned axis) {
      Value *id = read(builder, group_);
      for (unsigned faster = 0; faster < axis; ++faster)
        id = builder.CreateUDiv(id, groups_along(builder, faster));
      return builder.CreateURem(id, groups_along(builder, axis));
    };
    replace_query(kernel_, Builtin::group_id, group_id);
    replace_query(kernel_, Builtin::group_count, groups_along);
    replace_query(kernel_, Builtin::global_size, [](IRBuilder<> &builder, unsigned axis) {
      return read_word(builder, abi::spirv_global_size + axis);
    });
    replace_query(kernel_, Builtin::global_id, [&](IRBuilder<> &builder, unsigned axis) {
      Value *group = group_id(builder, axis);
      Value *first = builder.CreateMul(group, ask(builder, Builtin::local_size, axis));
      return builder.CreateAdd(first, ask(builder, Builtin::local_id, axis));
    });
    replace_query(kernel_, Builtin::local_memory,
                  [&](IRBuilder<> &builder, unsigned) { return start_of_group(builder, 0); });
  }

  /// The memory of the group that comes `later` places after the current one.
  Value *start_of_group(IRBuilderBase &builder, unsigned later) {
    Value *bytes = read(builder, field(builder, offsetof(abi::SpirvRotation, group_bytes)));
    Value *index = builder.CreateAdd(read(builder, group_), builder.getInt64(later));
    Value *first = field(builder, sizeof(abi::SpirvRotation));
    return builder.CreatePtrAdd(first, builder.CreateMul(index, bytes));
  }

  void move_private_memory() {
    SmallVector<std::pair<AllocaInst *, std::uint64_t>> offsets;
    std::uint64_t frame_bytes = 0;
    for (Instruction &instruction : kernel_.getEntryBlock())
      if (auto *variable = dyn_cast<AllocaInst>(&instruction);
          variable && !own_variables_.contains(variable)) {
        const std::uint64_t offset = alignTo(frame_bytes, variable->getAlign());
        offsets.emplace_back(variable, offset);
        frame_bytes = offset + *variable->getAllocationSize(kernel_.getDataLayout());
      }
    frame_bytes = alignTo(frame_bytes, abi::spirv_alignment);
    entry_.module.flags |= frame_bytes / abi::spirv_alignment << abi::spirv_frame_shift;

    for (const auto &[variable, offset] : offsets) {
      for (Use &use : make_early_inc_range(variable->uses())) {
        auto *phi = dyn_cast<PHINode>(use.getUser());
        builder_.SetInsertPoint(phi ? phi->getIncomingBlock(use)->getTerminator()
                                    : cast<Instruction>(use.getUser()));
        Value *id =
            builder_.CreateZExt(local_linear_id(builder_, entry_.info), builder_.getInt64Ty());
        Value *from_end =
            builder_.CreateSub(builder_.getInt64(offset - frame_bytes),
                               builder_.CreateMul(id, builder_.getInt64(frame_bytes)));
        use.set(builder_.CreatePtrAdd(start_of_group(builder_, 1), from_end));
      }
      variable->eraseFromParent();
    }
  }

  Entry &entry_;
  Function &kernel_;
  IRBuilder<> builder_;
  Value *group_ = nullptr, *trip_ = nullptr, *latest_alive_ = nullptr;
  SmallPtrSet<Value *, 4> own_variables_;
};

} // namespace

bool rotate_groups(Entry &entry) {
  if (calls_to(Builtin::root_barrier, *entry.function).empty())
    return false;
  Rotation(entry).run();
  return true;
}

} // namespace scythe::spirv
