#include "compiler/cpu/widen/memory.hpp"

#include "compiler/cpu/analysis/address.hpp"
#include "compiler/cpu/launch_context.hpp"
#include "compiler/cpu/structured.hpp"
#include "compiler/cpu/widen/lane_by_lane.hpp"
#include "compiler/cpu/widen/transpose.hpp"

#include <llvm/Analysis/VectorUtils.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

/// With more elements than this from one lane to the next, for each that is used, whole vectors
/// and shuffles lose to a gather.
constexpr std::int64_t max_spacing = 4;

/// In one body. More would cost minutes of compiling, and the instruction cache.
constexpr unsigned max_unrolled_lanes = 256;

constexpr Align cache_line = Align::Constant<64>();

/// An access to a record in each lane: one element, or the several of a short vector. Its value is
/// a vector for each field, end to end. Methods return what they load, or null for a store.
class Access {
public:
  Access(Emitter &out, Instruction &access)
      : out_(out), builder_(out.builder), access_(access), store_(dyn_cast<StoreInst>(&access)),
        address_(getLoadStorePointerOperand(&access)),
        type_(getLoadStoreType(&access)->getScalarType()),
        size_(access.getDataLayout().getTypeStoreSize(type_)),
        align_(commonAlignment(getLoadStoreAlignment(&access), size_)),
        fields_(leaves_of(getLoadStoreType(&access), access.getDataLayout()).size()) {}

  Value *emit() {
    const std::optional<std::int64_t> stride = out_.shapes.of(address_).stride;
    if (!stride && fields_ == 1 && may_be_adjacent(out_.shapes, access_))
      return adjacent_if_it_proves_so();
    if (!stride || !is_regular(*stride))
      return irregular(/*is_rare=*/false);
    first_ = out_.first(address_);
    return emit_if(
        builder_, out_.holds(address_), [&] { return regular(*stride / size_); },
        [&] { return irregular(/*is_rare=*/true); });
  }

private:
  bool can_mask() const { return out_.isa.has_mask_registers || size_ >= 4; }

  bool is_regular(std::int64_t stride) const {
    const std::int64_t spacing = stride / size_;
    if (stride % size_ != 0 || spacing < (fields_ == 1 ? -1 : std::int64_t{fields_}) ||
        spacing > std::min<std::int64_t>(max_spacing * fields_, 16))
      return false;
    if (spacing <= fields_ || out_.isa.has_mask_registers)
      return true;
    return !store_ && (can_mask() || out_.all_lanes_active());
  }

  /// Sets `first_`, and returns each lane's distance from it in bytes. Only the part of the address
  /// that varies goes into those, so that they often fold to constants or serve many accesses.
  Value *distances_from_first() {
    Type *bytes = builder_.getInt64Ty();
    const Address address = address_of(out_.shapes, access_);
    if (!out_.shapes.of(address.base).is_uniform()) {
      Value *pointers = builder_.CreateFreeze(out_.lanes(address_));
      first_ = builder_.CreateExtractElement(pointers, std::uint64_t{0});
      return builder_.CreateSub(builder_.CreatePtrToInt(pointers, out_.vector_of(bytes)),
                                out_.splat(builder_.CreatePtrToInt(first_, bytes)));
    }
    Value *shared = builder_.getInt(address.constant);
    Value *own = Constant::getNullValue(out_.vector_of(bytes));
    for (const auto &[index, scale] : address.scales) {
      const bool is_shared = out_.shapes.of(index).is_uniform();
      Value *&sum = is_shared ? shared : own;
      Value *count = builder_.CreateSExtOrTrunc(is_shared ? out_.first(index) : out_.lanes(index),
                                                sum->getType());
      sum = builder_.CreateAdd(builder_.CreateMul(count, ConstantInt::get(sum->getType(), scale)),
                               sum);
    }
    own = builder_.CreateFreeze(own);
    Value *start = builder_.CreateExtractElement(own, std::uint64_t{0});
    first_ = builder_.CreatePtrAdd(out_.first(address.base), builder_.CreateAdd(shared, start));
    return builder_.CreateSub(own, out_.splat(start));
  }

  Value *adjacent_if_it_proves_so() {
    Value *distances = distances_from_first();
    Value *expected = builder_.CreateMul(builder_.CreateStepVector(distances->getType()),
                                         ConstantInt::get(distances->getType(), size_));
    Value *strays = out_.any(out_.active_where(builder_.CreateICmpNE(distances, expected)));
    return emit_if(
        builder_, builder_.CreateNot(strays), [&] { return regular(1); },
        [&] { return irregular(/*is_rare=*/false); });
  }

  Value *regular(std::int64_t spacing) {
    if (spacing == 0)
      return one_element();
    const auto under = [&](Value *mask) {
      return spacing < 0 ? backwards(mask) : forwards(spacing, mask);
    };
    if (access_.hasMetadata(interleaved_mark) && spacing == 1)
      return whole_private_vector();
    if (spacing == fields_ && is_streamable())
      return emit_if(
          builder_, builder_.CreateNot(can_stream()), [&] { return under_mask(under); },
          [&] { return stream(); });
    return under_mask(under);
  }

  Value *under_mask(function_ref<Value *(Value *mask)> under) {
    if (out_.all_lanes_active() || out_.isa.has_mask_registers || (!store_ && can_mask()))
      return under(out_.mask);
    // AVX2's masked stores are slow on some processors, and it has no masks for small elements.
    return emit_if(
        builder_, out_.all(out_.mask), [&] { return under(full_mask(out_.width)); },
        [&] { return can_mask() ? under(out_.mask) : in_a_loop(); });
  }

  /// A guessed stride, as of `i % n`, may well write each line many times.
  bool is_streamable() const {
    return access_.hasMetadata(output_mark) &&
           size_ * fields_ * out_.width % cache_line.value() == 0 &&
           !out_.shapes.of(address_).is_varying() && isa<Constant>(out_.holds(address_));
  }

  /// Whether this store fills whole lines of an array that will not stay in the cache anyway.
  Value *can_stream() {
    LaunchContext launch(builder_, input(*builder_.GetInsertBlock()->getParent(), Input::context));
    Value *bytes = builder_.getInt64(size_ * fields_);
    for (unsigned axis = 0; axis < 3; ++axis)
      bytes = builder_.CreateMul(launch.global_size(axis), bytes);
    Value *misalignment = builder_.CreateAnd(builder_.CreatePtrToInt(first_, bytes->getType()),
                                             cache_line.value() - 1);
    return builder_.CreateAnd({builder_.CreateICmpUGT(bytes, launch.cache_bytes()),
                               builder_.CreateIsNull(misalignment), out_.all(out_.mask)});
  }

  /// A plain store would first read each line from memory.
  Value *stream() {
    builder_.CreateAlignedStore(to_memory_order(stored(), fields_), first_, cache_line)
        ->setMetadata(
            LLVMContext::MD_nontemporal,
            MDNode::get(builder_.getContext(), ConstantAsMetadata::get(builder_.getInt32(1))));
    return nullptr;
  }

  /// The last active lane's store is the one that stays.
  Value *one_element() {
    if (!store_)
      return out_.splat(tagged(builder_.CreateAlignedLoad(type_, element(0), align_)));
    Value *idle =
        builder_.CreateBinaryIntrinsic(Intrinsic::ctlz, out_.bits(out_.mask), builder_.getTrue());
    Value *last = builder_.CreateSub(ConstantInt::get(idle->getType(), out_.width - 1), idle);
    tagged(builder_.CreateAlignedStore(builder_.CreateExtractElement(stored(), last), element(0),
                                       align_));
    return nullptr;
  }

  Value *whole_private_vector() {
    Value *all = full_mask(out_.width);
    Value *old = load(element(0), all);
    return store_ ? store(builder_.CreateSelect(out_.mask, stored(), old), element(0), all) : old;
  }

  Value *backwards(Value *lane_mask) {
    Value *start = element(1 - std::int64_t{out_.width});
    Value *mask = builder_.CreateVectorReverse(lane_mask);
    return store_ ? store(builder_.CreateVectorReverse(stored()), start, mask)
                  : builder_.CreateVectorReverse(load(start, mask));
  }

  Value *forwards(unsigned spacing, Value *lane_mask) {
    const unsigned width = out_.width;
    const unsigned gap = spacing - fields_;
    if (!store_ && gap != 0 && is_full(lane_mask)) {
      // What lies between two lanes' records can be read, but not what lies after the last.
      const unsigned half = spacing * width / 2;
      SmallVector<int> picks = places(spacing);
      for (int &pick : picks)
        pick += pick < static_cast<int>(half) ? 0 : gap;
      return builder_.CreateShuffleVector(load(element(0), full_mask(half)),
                                          load(element(half - gap), full_mask(half)), picks);
    }
    SmallVector<int> owners(spacing * width, width);
    for (auto [index, place] : enumerate(places(spacing)))
      owners[place] = index % width;
    Value *mask = builder_.CreateShuffleVector(
        lane_mask, Constant::getNullValue(lane_mask->getType()), owners);
    return store_ ? store(to_memory_order(stored(), spacing), element(0), mask)
                  : builder_.CreateShuffleVector(load(element(0), mask), places(spacing));
  }

  /// Where each lane of each field lies in memory, in elements.
  SmallVector<int> places(unsigned spacing) const {
    SmallVector<int> result;
    for (unsigned field = 0; field < fields_; ++field)
      append_range(result, createStrideMask(field, spacing, out_.width));
    return result;
  }

  Value *to_memory_order(Value *value, unsigned spacing) {
    SmallVector<int> sources(spacing * out_.width, PoisonMaskElem);
    for (auto [index, place] : enumerate(places(spacing)))
      sources[place] = index;
    return builder_.CreateShuffleVector(value, sources);
  }

  Value *irregular(bool is_rare) {
    const std::int64_t bytes = size_ * fields_;
    if ((bytes == 4 || bytes == 8) && (!store_ || out_.isa.has_mask_registers))
      return gather_or_scatter();
    if (is_rare || out_.unrolled_lanes >= max_unrolled_lanes)
      return in_a_loop();
    out_.unrolled_lanes += out_.width;
    return unrolled();
  }

  Value *gather_or_scatter() {
    Type *records = out_.vector_of(fields_ == 1 ? type_ : builder_.getIntNTy(size_ * fields_ * 8));
    if (store_) {
      tagged(builder_.CreateMaskedScatter(
          builder_.CreateBitCast(to_memory_order(stored(), fields_), records), addresses(), align_,
          out_.mask));
      return nullptr;
    }
    Value *gathered = tagged(builder_.CreateMaskedGather(records, addresses(), align_, out_.mask));
    return builder_.CreateShuffleVector(
        builder_.CreateBitCast(gathered, FixedVectorType::get(type_, fields_ * out_.width)),
        places(fields_));
  }

  /// A plain access for each lane, without branches: idle lanes use a spare record.
  Value *unrolled() {
    Type *record = FixedVectorType::get(type_, fields_);
    Value *pointers = out_.active_or(addresses(), out_.temporary(record, 0));
    if (!store_ && size_ == 4 && out_.width >= 8)
      return in_quads(pointers);
    Value *records = store_ ? to_memory_order(stored(), fields_) : nullptr;
    SmallVector<Value *> loaded;
    for (unsigned lane = 0; lane < out_.width; ++lane) {
      Value *pointer = builder_.CreateExtractElement(pointers, lane);
      if (store_)
        tagged(builder_.CreateAlignedStore(out_.slice(records, lane * fields_, fields_), pointer,
                                           align_));
      else
        loaded.push_back(tagged(builder_.CreateAlignedLoad(record, pointer, align_)));
    }
    return store_ ? nullptr
                  : builder_.CreateShuffleVector(concatenateVectors(builder_, loaded),
                                                 places(fields_));
  }

  /// Loads three or more 32-bit fields, four at a time. The last four may overlap those before.
  Value *in_quads(Value *pointers) {
    const unsigned count = std::min(fields_, 4U);
    SmallVector<Value *> fields(fields_);
    for (unsigned next = 0; next < fields_; next += count) {
      const unsigned start = std::min(next, fields_ - count);
      SmallVector<Value *> lanes;
      for (unsigned lane = 0; lane < out_.width; ++lane) {
        Value *pointer = builder_.CreatePtrAdd(builder_.CreateExtractElement(pointers, lane),
                                               builder_.getInt64(start * size_));
        lanes.push_back(tagged(
            builder_.CreateAlignedLoad(FixedVectorType::get(type_, count), pointer, align_)));
      }
      std::copy_n(transpose_quads(builder_, lanes).begin(), count, fields.begin() + start);
    }
    return end_to_end(fields);
  }

  Value *in_a_loop() {
    const Leaves result = emit_lane_by_lane(out_, access_);
    return store_ ? nullptr : end_to_end(result);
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

  Value *element(std::int64_t index) {
    return builder_.CreatePtrAdd(first_, builder_.getInt64(index * size_));
  }

  Value *end_to_end(ArrayRef<Value *> fields) {
    return fields_ == 1 ? fields.front() : concatenateVectors(builder_, fields);
  }

  Value *stored() { return end_to_end(out_.leaves(store_->getValueOperand())); }

  Value *full_mask(unsigned count) const {
    return Constant::getAllOnesValue(FixedVectorType::get(builder_.getInt1Ty(), count));
  }

  static bool is_full(Value *mask) {
    return isa<Constant>(mask) && cast<Constant>(mask)->isAllOnesValue();
  }

  Value *load(Value *start, Value *mask) {
    Type *vector = mask->getType()->getWithNewType(type_);
    if (is_full(mask))
      return tagged(builder_.CreateAlignedLoad(vector, start, align_));
    return tagged(builder_.CreateMaskedLoad(vector, start, align_, mask));
  }

  Value *store(Value *vector, Value *start, Value *mask) {
    if (is_full(mask))
      tagged(builder_.CreateAlignedStore(vector, start, align_));
    else
      tagged(builder_.CreateMaskedStore(vector, start, align_, mask));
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
  /// Lane 0's address, where the lanes are evenly spaced.
  Value *first_ = nullptr;
  Type *type_;
  std::int64_t size_;
  Align align_;
  unsigned fields_;
};

bool fits_vectors(const Instruction &access) {
  Type *element = getLoadStoreType(&access)->getScalarType();
  const std::uint64_t bits = access.getDataLayout().getTypeSizeInBits(element);
  return !element->isAggregateType() && isPowerOf2_64(bits) && bits >= 8 && bits <= 64;
}

} // namespace

Leaves widen_access(Emitter &out, Instruction &access) {
  if (access.isAtomic() || !fits_vectors(access))
    return serialise(out, access,
                     access.isAtomic() ? "an atomic operation" : "an access of an odd size");

  // Masked accesses cannot be volatile, but a fence keeps the optimiser's hands off as well.
  const auto pin = [&] {
    if (access.isVolatile())
      out.builder.CreateFence(AtomicOrdering::SequentiallyConsistent, SyncScope::SingleThread);
  };
  pin();
  Value *loaded = Access(out, access).emit();
  pin();
  Leaves fields(leaves_of(access.getType(), access.getDataLayout()).size());
  for (auto [index, field] : enumerate(fields))
    field = out.slice(loaded, index * out.width, out.width);
  return fields;
}

} // namespace scythe::cpu
