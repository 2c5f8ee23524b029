#include "compiler/nvptx/run_along_rows.hpp"

#include "compiler/nvptx/lower_queries.hpp"

#include <llvm/ADT/Sequence.h>
#include <llvm/Analysis/LoopInfo.h>

#include <map>

using namespace llvm;

namespace scythe::nvptx {
namespace {

constexpr unsigned warp_size = 32;
/// The warps at both ends of a row take longer, which a shorter row does not make up for.
constexpr unsigned min_row_length = 3000;

/// Replaces the accesses of one run, in the copies of the body for neighbouring work-items.
class Merger {
public:
  Merger(const Run &run, Value *anchor, const Copies &copies)
      : run_(run), anchor_(anchor), copies_(copies), items_(std::ssize(copies)),
        element_(getLoadStoreType(run.anchor)), vector_(FixedVectorType::get(element_, items_)),
        alignment_(items_ * run.element_bytes), builder_(anchor->getContext()) {}

  void merge_store() {
    builder_.SetInsertPoint(copy_of(run_.anchor, items_ - 1));
    Value *values = PoisonValue::get(vector_);
    for (const int item : seq(items_))
      values =
          builder_.CreateInsertElement(values, copy_of(run_.anchor, item)->getOperand(0), item);
    builder_.CreateAlignedStore(values, anchor_, alignment_);
    for (const int item : seq(items_))
      copy_of(run_.anchor, item)->eraseFromParent();
  }

  /// The kernel stores only after all its loads, so they can come first.
  void merge_loads() {
    builder_.SetInsertPoint(copy_of(run_.anchor, 0)->getParent()->begin());
    for (const Run::Access &access : run_.accesses)
      if (access.offset % items_ == 0) {
        Value *values = builder_.CreateAlignedLoad(vector_, address_at(access.offset), alignment_);
        for (const int item : seq(items_))
          elements_[access.offset + item] = builder_.CreateExtractElement(values, item);
      }
    for (const auto &[load, offset] : run_.accesses)
      for (const int item : seq(items_))
        copy_of(load, item)->replaceAllUsesWith(element_at(offset + item));
  }

private:
  Instruction *copy_of(const Instruction *original, int item) const {
    return cast<Instruction>(copies_[item].lookup(original));
  }

  Value *address_at(std::int64_t offset) {
    return builder_.CreateConstGEP1_64(element_, anchor_, offset);
  }

  Value *element_at(std::int64_t offset) {
    Value *&element = elements_[offset];
    if (!element)
      element = builder_.CreateLoad(element_, address_at(offset));
    return element;
  }

  const Run &run_;
  Value *anchor_;
  const Copies &copies_;
  int items_;
  Type *element_;
  Type *vector_;
  Align alignment_;
  IRBuilder<> builder_;
  std::map<std::int64_t, Value *> elements_;
};

class RowShaper {
public:
  RowShaper(IRBuilderBase &builder, const Entry &entry, BasicBlock &body, ArrayRef<Run> runs)
      : builder_(builder), entry_(entry), body_(body), runs_(runs), items_(entry.items_per_thread) {
  }

  void run() {
    BasicBlock *otherwise = add_block("columns");
    go_on_if(builder_.CreateICmpUGE(entry_.word(abi::ptx_global_size),
                                    builder_.getInt64(min_row_length)),
             "long", otherwise);
    Value *lead = find_lead();
    go_on_if(suits_launch(lead), "rows", otherwise);
    const Id place = place_in_grid(lead);
    SmallVector<Id> ids;
    for (const unsigned item : seq(items_))
      ids.push_back(id_at(place, builder_.CreateAdd(place[0], builder_.getInt64(item))));

    SmallVector<Value *> anchors;
    SmallVector<Value *> tests{builder_.CreateIsNotNeg(place[0]),
                               is_in_range(builder_, entry_, ids.back())};
    for (const Run &run : runs_) {
      anchors.push_back(anchor_for(run, ids.front()));
      tests.push_back(is_aligned(run, low_bits(anchors.back())));
      if (run.widening)
        tests.push_back(is_far_from_wrapping(run, ids.front()));
    }
    BasicBlock *edge = add_block("edge");
    go_on_if(builder_.CreateAnd(tests), "vectors", edge);
    run_as_vectors(ids, anchors);
    builder_.SetInsertPoint(edge);
    run_at_edge(place);
    builder_.SetInsertPoint(otherwise);
  }

private:
  BasicBlock *add_block(StringRef name) {
    return BasicBlock::Create(builder_.getContext(), name, entry_.function, &body_);
  }

  void go_on_if(Value *condition, StringRef name, BasicBlock *otherwise) {
    BasicBlock *next = add_block(name);
    builder_.CreateCondBr(condition, next, otherwise);
    builder_.SetInsertPoint(next);
  }

  Value *read(StringRef name, unsigned axis) { return read_register(builder_, name, axis); }
  Value *low_bits(Value *address) {
    return builder_.CreatePtrToInt(address, builder_.getInt32Ty());
  }

  Value *anchor_for(const Run &run, const Id &id) {
    return evaluate_for(builder_, getLoadStorePointerOperand(run.anchor), id);
  }

  Value *is_aligned(const Run &run, Value *address) {
    return builder_.CreateIsNull(builder_.CreateAnd(address, items_ * run.element_bytes - 1));
  }

  Value *is_far_from_wrapping(const Run &run, const Id &id) {
    const std::uint32_t least = isa<SExtInst>(run.widening) ? 1U << 31 : 0;
    Value *index = evaluate_for(builder_, run.widening->getOperand(0), id);
    return builder_.CreateICmpULT(builder_.CreateSub(index, builder_.getInt32(least + run.reach)),
                                  builder_.getInt32(-2 * run.reach));
  }

  Id start_of_row(unsigned row) { return {builder_.getInt64(0), builder_.getInt64(row)}; }

  /// How many work-items before its row a thread must start, for a warp's stores to be aligned.
  Value *find_lead() {
    const Run &store = runs_.back();
    Value *address = low_bits(anchor_for(store, start_of_row(0)));
    return builder_.CreateAnd(builder_.CreateLShr(address, Log2_32(store.element_bytes)),
                              warp_size - 1);
  }

  /// All threads agree on it. It samples two rows, so each still checks its own.
  Value *suits_launch(Value *lead) {
    Value *width = builder_.CreateTrunc(read("ntid", 0), builder_.getInt32Ty());
    Value *less_one = builder_.CreateSub(width, builder_.getInt32(1));
    SmallVector<Value *> tests{builder_.CreateICmpUGE(width, builder_.getInt32(warp_size)),
                               builder_.CreateIsNull(builder_.CreateAnd(width, less_one))};
    for (const Run &run : runs_)
      for (const unsigned row : {0, 1})
        tests.push_back(is_aligned(
            run,
            builder_.CreateSub(low_bits(anchor_for(run, start_of_row(row))),
                               builder_.CreateMul(lead, builder_.getInt32(run.element_bytes)))));
    return builder_.CreateAnd(tests);
  }

  /// Of the thread's first work-item, which may be up to `lead` before the row.
  Id place_in_grid(Value *lead) {
    Value *items = builder_.getInt64(items_);
    Value *threads_in_row = builder_.CreateLShr(read("ntid", 0), Log2_32(items_));
    Value *column = builder_.CreateAnd(read("tid", 0),
                                       builder_.CreateSub(threads_in_row, builder_.getInt64(1)));
    Value *row = builder_.CreateLShr(
        read("tid", 0),
        builder_.CreateBinaryIntrinsic(Intrinsic::cttz, threads_in_row, builder_.getTrue()));
    const auto block = [&](unsigned axis) {
      return builder_.CreateMul(read("ctaid", axis), read("ntid", axis));
    };
    Value *thread = builder_.CreateAdd(block(1), read("tid", 1));
    Value *start = builder_.CreateAdd(block(0), builder_.CreateMul(column, items));
    return {builder_.CreateSub(start, builder_.CreateZExt(lead, start->getType())),
            builder_.CreateAdd(builder_.CreateMul(thread, items), row)};
  }

  Id id_at(Id place, Value *column) {
    place[0] = column;
    for (const unsigned axis : seq(entry_.info.dimensions))
      place[axis] = builder_.CreateAdd(place[axis], entry_.word(abi::ptx_first_id + axis));
    return place;
  }

  void run_as_vectors(ArrayRef<Id> ids, ArrayRef<Value *> anchors) {
    const Copies copies = run_in_lockstep(builder_, body_, ids);
    builder_.CreateRetVoid();
    for (const auto [run, anchor] : zip(runs_, anchors)) {
      Merger merger(run, anchor, copies);
      if (isa<StoreInst>(run.anchor))
        merger.merge_store();
      else
        merger.merge_loads();
    }
  }

  /// One work-item at a time, so that this rare way does not set the kernel's number of registers.
  /// Places before the row stand for those at its end, which the lead left out.
  void run_at_edge(const Id &place) {
    BasicBlock *before = builder_.GetInsertBlock();
    BasicBlock *loop = add_block("item");
    BasicBlock *next = add_block("next");
    builder_.CreateBr(loop);

    builder_.SetInsertPoint(loop);
    PHINode *item = builder_.CreatePHI(builder_.getInt64Ty(), 2);
    Value *column = builder_.CreateAdd(place[0], item);
    Value *at_end =
        builder_.CreateAdd(column, builder_.CreateMul(read("nctaid", 0), read("ntid", 0)));
    const Id id = id_at(place, builder_.CreateSelect(builder_.CreateIsNeg(column), at_end, column));
    go_on_if(is_in_range(builder_, entry_, id), "scalars", next);
    run_in_lockstep(builder_, body_, id);
    builder_.CreateBr(next);

    builder_.SetInsertPoint(next);
    item->addIncoming(builder_.getInt64(0), before);
    Value *count = builder_.CreateAdd(item, builder_.getInt64(1));
    item->addIncoming(count, next);
    go_on_if(builder_.CreateICmpEQ(count, builder_.getInt64(items_)), "end", loop);
    builder_.CreateRetVoid();
    LLVMContext &context = builder_.getContext();
    MDNode *rolled = MDNode::get(context, MDString::get(context, "llvm.loop.unroll.disable"));
    next->getTerminator()->setMetadata(
        LLVMContext::MD_loop, makePostTransformationMetadata(context, nullptr, {}, rolled));
  }

  IRBuilderBase &builder_;
  const Entry &entry_;
  BasicBlock &body_;
  ArrayRef<Run> runs_;
  unsigned items_;
};

} // namespace

void run_along_rows(IRBuilderBase &builder, const Entry &entry, BasicBlock &body,
                    ArrayRef<Run> runs) {
  RowShaper(builder, entry, body, runs).run();
}

} // namespace scythe::nvptx
