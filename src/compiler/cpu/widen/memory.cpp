#include "compiler/cpu/widen/memory.hpp"

#include "compiler/cpu/structured.hpp"
#include "compiler/cpu/widen/lane_by_lane.hpp"

#include <llvm/Analysis/VectorUtils.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

/// Past this many elements between lanes, whole vectors and shuffles lose to a gather.
constexpr std::int64_t max_spacing = 4;

/// Each method returns the loaded vector, or null for a store.
class Access {
public:
  Access(Emitter &out, Instruction &access)
      : out_(out), builder_(out.builder), access_(access), store_(dyn_cast<StoreInst>(&access)),
        address_(getLoadStorePointerOperand(&access)), type_(getLoadStoreType(&access)),
        size_(access.getDataLayout().getTypeStoreSize(type_)),
        align_(getLoadStoreAlignment(&access)) {}

  bool fits_vectors() const {
    return !is_composite(type_) && isPowerOf2_64(size_) && size_ <= 8 &&
           access_.getDataLayout().typeSizeEqualsStoreSize(type_);
  }

  Value *emit() {
    const std::optional<std::int64_t> stride = out_.shapes.of(address_).stride;
    if (!stride || !is_regular(*stride))
      return irregular();
    return emit_if(
        builder_, out_.holds(address_), [&] { return regular(*stride / size_); },
        [&] { return irregular(); });
  }

private:
  bool is_regular(std::int64_t stride) const {
    if (stride % size_ != 0 || stride < -size_ || stride > max_spacing * size_)
      return false;
    return stride <= size_ || out_.isa.has_mask_registers ||
           (!store_ && (size_ >= 4 || out_.all_lanes_active()));
  }

  Value *regular(std::int64_t spacing) {
    if (spacing == 0)
      return one_element();
    if (spacing > 1)
      return spaced(spacing);
    if (out_.all_lanes_active() || access_.hasMetadata(interleaved_mark) ||
        out_.isa.has_mask_registers || (!store_ && size_ >= 4))
      return adjacent(spacing < 0, out_.mask);
    // AVX2's masked stores are slow on some processors, and it has no masks for small elements.
    return emit_if(
        builder_, out_.all(out_.mask),
        [&] { return adjacent(spacing < 0, Constant::getAllOnesValue(out_.mask->getType())); },
        [&] { return size_ >= 4 ? adjacent(spacing < 0, out_.mask) : lane_by_lane(); });
  }

  /// The last active lane's store is the one that stays.
  Value *one_element() {
    if (!store_)
      return out_.splat(tagged(builder_.CreateAlignedLoad(type_, out_.first(address_), align_)));
    Value *idle =
        builder_.CreateBinaryIntrinsic(Intrinsic::ctlz, out_.bits(out_.mask), builder_.getTrue());
    Value *last = builder_.CreateSub(ConstantInt::get(idle->getType(), out_.width - 1), idle);
    tagged(builder_.CreateAlignedStore(builder_.CreateExtractElement(stored(), last),
                                       out_.first(address_), align_));
    return nullptr;
  }

  Value *adjacent(bool is_reversed, Value *mask) {
    const auto in_memory_order = [&](Value *vector) {
      return is_reversed ? builder_.CreateVectorReverse(vector) : vector;
    };
    Value *start = element(is_reversed ? 1 - std::int64_t{out_.width} : 0);
    const bool may_touch_all = access_.hasMetadata(interleaved_mark);
    Value *every_lane = Constant::getAllOnesValue(mask->getType());
    if (!store_)
      return in_memory_order(load(start, may_touch_all ? every_lane : in_memory_order(mask)));
    if (may_touch_all)
      return store(builder_.CreateSelect(mask, stored(), load(start, every_lane)), start,
                   every_lane);
    return store(in_memory_order(stored()), start, in_memory_order(mask));
  }

  Value *spaced(unsigned spacing) {
    const unsigned width = out_.width;
    if (!store_ && out_.all_lanes_active()) {
      // What lies between two lanes' elements can be read, but not what lies after the last.
      Value *whole = Constant::getAllOnesValue(
          FixedVectorType::get(builder_.getInt1Ty(), spacing * width / 2));
      SmallVector<int> picks;
      for (unsigned lane = 0; lane < width; ++lane)
        picks.push_back(lane * spacing + (lane < width / 2 ? 0 : spacing - 1));
      return builder_.CreateShuffleVector(load(element(0), whole),
                                          load(element(spacing * width / 2 - (spacing - 1)), whole),
                                          picks);
    }
    SmallVector<int> spread(spacing * width, width);
    for (unsigned lane = 0; lane < width; ++lane)
      spread[lane * spacing] = lane;
    Value *mask = builder_.CreateShuffleVector(
        out_.mask, Constant::getNullValue(out_.mask->getType()), spread);
    if (store_)
      return store(builder_.CreateShuffleVector(stored(), spread), element(0), mask);
    return builder_.CreateShuffleVector(load(element(0), mask),
                                        createStrideMask(0, spacing, width));
  }

  Value *irregular() {
    const bool has_instruction = size_ >= 4 && (!store_ || out_.isa.has_mask_registers);
    // Without an instruction LLVM unrolls the lanes, which with a mask means a branch for each.
    if (!has_instruction && !out_.all_lanes_active())
      return lane_by_lane();
    if (!store_)
      return tagged(
          builder_.CreateMaskedGather(out_.vector_of(type_), addresses(), align_, out_.mask));
    tagged(builder_.CreateMaskedScatter(stored(), addresses(), align_, out_.mask));
    return nullptr;
  }

  /// A gather is at its best with one base and a vector of indices, so uniform offsets that were
  /// added after the varying one move into the base.
  Value *addresses() {
    SmallVector<GetElementPtrInst *> uniform_steps;
    auto *step = dyn_cast<GetElementPtrInst>(address_);
    const auto is_uniform = [&](Value *value) { return out_.shapes.of(value).is_uniform(); };
    for (; step && !is_uniform(step) && all_of(step->indices(), is_uniform);
         step = dyn_cast<GetElementPtrInst>(step->getPointerOperand()))
      uniform_steps.push_back(step);
    if (!step || is_uniform(step) || !is_uniform(step->getPointerOperand()))
      return out_.lanes(address_);

    Value *base = out_.first(step->getPointerOperand());
    const auto take = [&](GetElementPtrInst *original) {
      SmallVector<Value *> indices;
      for (Value *index : original->indices())
        indices.push_back(is_uniform(index) ? out_.first(index) : out_.lanes(index));
      base = builder_.CreateGEP(original->getSourceElementType(), base, indices);
    };
    for_each(uniform_steps, take);
    take(step);
    return base;
  }

  Value *lane_by_lane() {
    const Leaves result = emit_lane_by_lane(out_, access_);
    return store_ ? nullptr : result.front();
  }

  Value *stored() { return out_.lanes(store_->getValueOperand()); }

  Value *element(std::int64_t index) {
    return builder_.CreatePtrAdd(out_.first(address_), builder_.getInt64(index * size_));
  }

  Align element_align() const { return commonAlignment(align_, size_); }

  static bool is_full(Value *mask) {
    return isa<Constant>(mask) && cast<Constant>(mask)->isAllOnesValue();
  }

  Value *load(Value *start, Value *mask) {
    Type *vector = mask->getType()->getWithNewType(type_);
    if (is_full(mask))
      return tagged(builder_.CreateAlignedLoad(vector, start, element_align()));
    return tagged(builder_.CreateMaskedLoad(vector, start, element_align(), mask));
  }

  Value *store(Value *vector, Value *start, Value *mask) {
    if (is_full(mask))
      tagged(builder_.CreateAlignedStore(vector, start, element_align()));
    else
      tagged(builder_.CreateMaskedStore(vector, start, element_align(), mask));
    return nullptr;
  }

  /// A tag that names a member of a struct is false of a vector, so only plain types keep theirs.
  Instruction *tagged(Instruction *wide) const {
    MDNode *tag = access_.getMetadata(LLVMContext::MD_tbaa);
    if (tag && tag->getOperand(0) == tag->getOperand(1) && !access_.hasMetadata(interleaved_mark))
      wide->setMetadata(LLVMContext::MD_tbaa, tag);
    return wide;
  }

  Emitter &out_;
  IRBuilderBase &builder_;
  Instruction &access_;
  StoreInst *store_;
  Value *address_;
  Type *type_;
  std::int64_t size_;
  Align align_;
};

} // namespace

Leaves widen_access(Emitter &out, Instruction &access) {
  Access wide(out, access);
  if (access.isAtomic() || !wide.fits_vectors())
    return serialise(out, access,
                     access.isAtomic() ? "an atomic operation" : "an access of an odd size");

  // Masked accesses cannot be volatile, but a fence keeps the optimiser's hands off as well.
  const auto pin = [&] {
    if (access.isVolatile())
      out.builder.CreateFence(AtomicOrdering::SequentiallyConsistent, SyncScope::SingleThread);
  };
  pin();
  Value *result = wide.emit();
  pin();
  return result ? Leaves{result} : Leaves{};
}

} // namespace scythe::cpu
