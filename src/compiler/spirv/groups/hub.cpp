#include "compiler/spirv/groups/hub.hpp"

#include "compiler/kernel_ir/builtins.hpp"

#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace scythe::spirv {
namespace {

constexpr std::uint32_t returned = ~0U;

/// With more halts, values stay in memory across the hub: as registers, each would need an operand
/// for every halt, and the driver's compiler would take quadratic time.
constexpr std::size_t max_halts_with_registers = 8;

void spill_values(Function &kernel, bool for_good) {
  const DominatorTree dominators(kernel);
  SmallVector<Instruction *> crossing;
  for (Instruction &value : instructions(kernel))
    if (any_of(value.uses(), [&](const Use &use) { return !dominators.dominates(&value, use); }))
      crossing.push_back(&value);
  for (Instruction *value : crossing)
    DemoteRegToStack(*value, /*VolatileLoads=*/for_good);
}

} // namespace

SmallVector<ReturnInst *> returns_of(Function &function) {
  SmallVector<ReturnInst *> returns;
  for (BasicBlock &block : function)
    if (auto *end = dyn_cast<ReturnInst>(block.getTerminator()))
      returns.push_back(end);
  return returns;
}

Value *hub_memory(IRBuilderBase &builder, std::uint64_t bytes) {
  Value *key = Constant::getNullValue(builder.getPtrTy());
  return call_builtin(builder, Builtin::group_memory, builder.getPtrTy(),
                      {key, builder.getInt64(bytes), builder.getInt64(16)});
}

void build_hub(Function &kernel, ArrayRef<CallInst *> halts, Pace pace, Meeting meeting) {
  LLVMContext &context = kernel.getContext();
  BasicBlock &start = kernel.getEntryBlock();
  IRBuilder<> builder(&start.front());
  Value *place = builder.CreateAlloca(builder.getInt32Ty(), nullptr, "place");
  const SmallVector<ReturnInst *> returns = returns_of(kernel);

  // What comes before any halt or branch stays outside the loop.
  Instruction &first = *find_if(start, [&](const Instruction &instruction) {
    return instruction.isTerminator() || is_contained(halts, &instruction);
  });
  SmallVector<BasicBlock *> continuations{start.splitBasicBlock(&first)};
  BasicBlock *dispatch = BasicBlock::Create(context, "dispatch", &kernel);
  BasicBlock *hub = BasicBlock::Create(context, "hub", &kernel);
  BasicBlock *end = BasicBlock::Create(context, "end", &kernel);
  const auto leave = [&](BasicBlock &block, std::uint32_t number, BasicBlock *target) {
    block.getTerminator()->eraseFromParent();
    builder.SetInsertPoint(&block);
    builder.CreateStore(builder.getInt32(number), place);
    builder.CreateBr(target);
  };
  leave(start, 0, dispatch);
  for (CallInst *halt : halts) {
    BasicBlock &before = *halt->getParent();
    continuations.push_back(before.splitBasicBlock(halt));
    leave(before, continuations.size() - 1, hub);
    halt->eraseFromParent();
  }
  for (ReturnInst *old : returns)
    leave(*old->getParent(), returned, hub);

  builder.SetInsertPoint(hub);
  // Without a barrier, only this keeps the driver from restoring the direct jumps.
  Value *where =
      builder.CreateLoad(builder.getInt32Ty(), place, /*isVolatile=*/pace == Pace::apart);
  const Turn turn = meeting(builder, builder.CreateICmpEQ(where, builder.getInt32(returned)));
  Value *next = builder.CreateSelect(turn.may_go, where, builder.getInt32(returned));
  builder.CreateCondBr(turn.is_over, end, dispatch);

  builder.SetInsertPoint(dispatch);
  PHINode *way = builder.CreatePHI(builder.getInt32Ty(), 2);
  way->addIncoming(builder.getInt32(0), &start);
  way->addIncoming(next, hub);
  // With this, the body has one barrier before it and one after, which is simplest for a CPU
  // driver.
  if (pace == Pace::together)
    call_builtin(builder, Builtin::work_group_barrier, builder.getVoidTy(), {});
  SwitchInst *choice = builder.CreateSwitch(way, hub);
  for (const auto [number, continuation] : enumerate(continuations))
    choice->addCase(builder.getInt32(number), continuation);

  ReturnInst::Create(context, end);
  spill_values(kernel, halts.size() > max_halts_with_registers);
}

} // namespace scythe::spirv
