#include "compiler/nvptx/shape_range.hpp"

#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/nvptx/lower_queries.hpp"
#include "compiler/nvptx/run_along_rows.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace scythe::nvptx {
namespace {

constexpr unsigned max_items_per_thread = 4;
/// A longer kernel hides the latency of memory without our help, and needs its registers.
constexpr unsigned short_kernel_instructions = 96;
/// More than this in flight for each thread gains nothing.
constexpr std::uint64_t enough_bytes_in_flight = 128;

bool can_run_in_lockstep(const Instruction &instruction) {
  if (const auto *call = dyn_cast<CallInst>(&instruction))
    return called_builtin(*call) || isa<AssumeInst, NoAliasScopeDeclInst>(call) ||
           (isa<IntrinsicInst>(call) && call->doesNotAccessMemory());
  return !isa<AllocaInst, UnreachableInst>(instruction) && !instruction.isAtomic() &&
         !instruction.isVolatile();
}

unsigned choose_items_per_thread(const Function &kernel) {
  const BasicBlock &body = kernel.getEntryBlock();
  if (kernel.size() > 1 || body.size() > short_kernel_instructions ||
      !all_of(body, can_run_in_lockstep))
    return 1;
  std::uint64_t loaded = 0;
  for (const Instruction &instruction : body)
    if (const auto *load = dyn_cast<LoadInst>(&instruction);
        load && load->getPointerOperand()->stripInBoundsOffsets() != kernel.getArg(0))
      loaded += kernel.getDataLayout().getTypeStoreSize(load->getType());
  unsigned items = max_items_per_thread;
  while (items > 1 && items * loaded > enough_bytes_in_flight)
    items /= 2;
  return items;
}

class Shaper {
public:
  explicit Shaper(Entry &entry)
      : entry_(entry), kernel_(*entry.function), body_(kernel_.getEntryBlock()),
        axis_(abi::ptx_repeated_axis(entry.info.dimensions)), builder_(kernel_.getContext()) {}

  void run() {
    entry_.items_per_thread = choose_items_per_thread(kernel_);
    const SmallVector<CallInst *> queries = calls_to(Builtin::global_id, kernel_);
    // In three dimensions rows are seldom long enough.
    const SmallVector<Run> runs = entry_.info.dimensions == 2 && entry_.items_per_thread > 1
                                      ? find_runs(kernel_, entry_.items_per_thread)
                                      : SmallVector<Run>();
    BasicBlock *start = add_block("start");
    done_ = add_block("done");
    IRBuilder<>(done_).CreateRetVoid();
    for (Instruction &instruction : make_early_inc_range(body_))
      if (auto *slot = dyn_cast<AllocaInst>(&instruction);
          slot && isa<Constant>(slot->getArraySize()))
        slot->moveBefore(*start, start->end());

    builder_.SetInsertPoint(start);
    if (!runs.empty())
      run_along_rows(builder_, entry_, body_, runs);
    Id id = first_id();
    if (entry_.items_per_thread == 1)
      builder_.CreateCondBr(is_in_range(builder_, entry_, id), &body_, done_);
    else
      id = repeat(id);
    for (CallInst *query : queries) {
      query->replaceAllUsesWith(id[constant_argument<unsigned>(*query, 0)]);
      query->eraseFromParent();
    }
  }

private:
  BasicBlock *add_block(StringRef name) {
    return BasicBlock::Create(kernel_.getContext(), name, &kernel_, &body_);
  }

  Value *add(Value *a, Value *b) { return builder_.CreateNUWAdd(a, b); }

  Id first_id() {
    Id id{};
    for (unsigned axis = 0; axis < entry_.info.dimensions; ++axis) {
      Value *span =
          builder_.CreateNUWMul(read_register(builder_, "ntid", axis),
                                builder_.getInt64(axis == axis_ ? entry_.items_per_thread : 1));
      Value *block = builder_.CreateNUWMul(read_register(builder_, "ctaid", axis), span);
      id[axis] = add(add(block, read_register(builder_, "tid", axis)),
                     entry_.word(abi::ptx_first_id + axis));
    }
    return id;
  }

  /// A block apart, so that each access of a warp is still to neighbouring addresses.
  Id next(Id id) {
    id[axis_] = add(id[axis_], read_register(builder_, "ntid", axis_));
    return id;
  }

  /// Runs a thread's work-items in lockstep if all are in range, and otherwise loops over the body
  /// until one is not. Returns the id within that loop.
  Id repeat(const Id &first) {
    SmallVector<Id> ids{first};
    while (ids.size() < entry_.items_per_thread)
      ids.push_back(next(ids.back()));
    BasicBlock *start = builder_.GetInsertBlock();
    BasicBlock *whole = add_block("whole");
    BasicBlock *ragged = add_block("ragged");
    builder_.CreateCondBr(is_in_range(builder_, entry_, ids.back()), whole, ragged);

    builder_.SetInsertPoint(whole);
    run_in_lockstep(builder_, body_, ids);
    builder_.CreateBr(done_);

    builder_.SetInsertPoint(ragged);
    PHINode *position = builder_.CreatePHI(builder_.getInt64Ty(), 2);
    Id id = first;
    id[axis_] = position;
    builder_.CreateCondBr(is_in_range(builder_, entry_, id), &body_, done_);

    body_.getTerminator()->eraseFromParent();
    builder_.SetInsertPoint(&body_);
    position->addIncoming(first[axis_], start);
    position->addIncoming(next(id)[axis_], &body_);
    builder_.CreateBr(ragged);
    return id;
  }

  Entry &entry_;
  Function &kernel_;
  BasicBlock &body_;
  BasicBlock *done_ = nullptr;
  unsigned axis_;
  IRBuilder<> builder_;
};

} // namespace

void shape_range(Entry &entry) {
  if (entry.info.kind == abi::KernelKind::range)
    Shaper(entry).run();
}

} // namespace scythe::nvptx
