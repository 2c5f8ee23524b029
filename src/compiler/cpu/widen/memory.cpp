#include "compiler/cpu/widen/memory.hpp"

#include "compiler/cpu/analysis/address.hpp"
#include "compiler/cpu/structured.hpp"
#include "compiler/cpu/widen/access.hpp"
#include "compiler/cpu/widen/gathers.hpp"
#include "compiler/cpu/widen/lane_by_lane.hpp"
#include "compiler/cpu/widen/offsets.hpp"
#include "compiler/cpu/widen/pieces.hpp"
#include "compiler/cpu/widen/streaming.hpp"
#include "compiler/cpu/widen/transpose.hpp"

#include <scythe/abi/builtins.hpp>
#include <scythe/abi/cpu_image.hpp>

#include <llvm/Analysis/ValueTracking.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

/// With more elements than this from one lane to the next, for each that is used, whole vectors
/// and shuffles lose to a gather.
constexpr std::int64_t max_spacing = 4;

constexpr std::uint64_t page_bytes = 4096;

/// An access whose lanes are evenly spaced and close together, or may prove to be.
class RegularAccess : Access {
public:
  RegularAccess(Emitter &out, Instruction &access) : Access(out, access) {}

  Value *emit() {
    const std::optional<std::int64_t> stride = out_.shapes.of(address_).stride;
    if (!stride && may_be_adjacent(out_.shapes, access_))
      return adjacent_if_it_proves_so(/*is_rare=*/false);
    if (!stride || !is_regular(*stride))
      return irregular(/*is_rare=*/false);
    first_ = out_.first(address_);
    return emit_if(
        builder_, out_.holds(address_), [&] { return regular(*stride / size_); },
        [&] {
          return access_in_pieces(out_, access_, [&] {
            return may_run_down_a_column(*stride) ? adjacent_if_it_proves_so(/*is_rare=*/true)
                                                  : irregular(/*is_rare=*/true);
          });
        });
  }

private:
  bool can_mask() const { return out_.isa.has_mask_registers || size_ >= 4; }

  bool is_regular(std::int64_t stride) const {
    const std::int64_t spacing = stride / size_;
    if (stride % size_ != 0 || spacing < (fields_ == 1 ? -1 : std::int64_t{fields_}) ||
        spacing > std::min<std::int64_t>(max_spacing * fields_, 16))
      return false;
    return spacing <= fields_ || out_.isa.has_mask_registers || !store_;
  }

  Value *irregular(bool is_rare) {
    if (!is_rare)
      builder_.GetInsertBlock()->getParent()->addFnAttr(gathers_attribute);
    return gather_or_scatter(out_, access_, is_rare);
  }

  /// The lanes were guessed to share a row, but in a group one item wide each has the next.
  bool may_run_down_a_column(std::int64_t guess) const {
    return guess == 0 && out_.shapes.variant().layout == Layout::flat &&
           comes_from_split_id(out_.shapes, address_) && may_be_adjacent(out_.shapes, access_);
  }

  Value *adjacent_if_it_proves_so(bool is_rare) {
    const std::optional<Runs> run = find_runs(out_, access_, record_bytes(), out_.width);
    if (!run)
      return irregular(is_rare);
    first_ = run->starts.front();
    return emit_if(
        builder_, run->are_regular, [&] { return regular(fields_); },
        [&] { return gather_or_scatter(out_, access_, is_rare); });
  }

  Value *regular(std::int64_t spacing) {
    if (spacing == 0)
      return one_element();
    const auto under = [&](Value *mask) {
      return spacing < 0 ? backwards(mask) : forwards(spacing, mask);
    };
    if (access_.hasMetadata(interleaved_mark) && spacing == 1)
      return whole_private_vector();
    if (spacing == 1 && spares_mask_in_local_memory())
      return whole_local_vector();
    if (access_.hasMetadata(leap_mark) && spacing == fields_)
      prefetch_for_next_vector(out_, access_, first_);
    if (access_.hasMetadata(stripes_mark) && spacing == fields_)
      prefetch_later_block(out_, access_, first_);
    if (is_streamable(out_, access_))
      return emit_if(
          builder_, builder_.CreateNot(can_stream(out_, *store_)),
          [&] { return under_mask(spacing, under); },
          [&] { return stream(out_, *store_, stored_records()), nullptr; });
    return under_mask(spacing, under);
  }

  Value *under_mask(std::int64_t spacing, function_ref<Value *(Value *mask)> under) {
    if (out_.all_lanes_active() || is_cheap_to_mask(spacing))
      return under(out_.mask);
    return emit_if(
        builder_, needs_no_mask(spacing),
        [&] { return without_strays(under(full_mask(out_.width))); },
        [&] {
          return emit_if(
              builder_, is_worth_masking(spacing), [&] { return under(out_.mask); },
              [&] { return in_a_loop(); });
        });
  }

  /// On AVX2, a masked store of one register costs more than a plain store of one lane's record.
  Value *is_worth_masking(std::int64_t spacing) {
    if (!can_mask() || !store_ || out_.isa.has_mask_registers || spacing < 2)
      return builder_.getInt1(can_mask());
    const unsigned registers = spacing * out_.width / register_length();
    Value *active = builder_.CreateUnaryIntrinsic(Intrinsic::ctpop, out_.bits(out_.mask));
    return builder_.CreateICmpUGT(active, ConstantInt::get(active->getType(), registers));
  }

  /// What an idle lane has loaded might be a denormal, which Intel's processors are slow on.
  Value *without_strays(Value *loaded) {
    if (store_ || !type_->isFloatingPointTy())
      return loaded;
    Leaves fields;
    for (unsigned index = 0; index < fields_; ++index) {
      Value *field = fields_ == 1 ? loaded : builder_.CreateExtractValue(loaded, index);
      fields.push_back(out_.active_or(field, Constant::getNullValue(type_)));
    }
    return bundle(fields);
  }

  /// A mask must be shuffled to fit a spacing. On some processors AVX2's masked stores are slow,
  /// and so are its masked loads of what is not yet in the cache.
  bool is_cheap_to_mask(std::int64_t spacing) const {
    if (std::abs(spacing) != 1 || !can_mask())
      return false;
    return out_.isa.has_mask_registers ||
           (!store_ && (has_known_size() ||
                        is_group_memory(*getUnderlyingObject(address_), *access_.getFunction())));
  }

  Value *needs_no_mask(std::int64_t spacing) {
    if (store_ || out_.isa.has_mask_registers || spacing < 0 || has_known_size())
      return out_.all(out_.mask);
    // This test alone is easier to predict than the mask, and fails too seldom to matter.
    Value *is_readable = lies_in_one_page(spacing);
    return can_mask() ? is_readable : builder_.CreateOr(out_.all(out_.mask), is_readable);
  }

  /// LLVM takes it that nothing is read past the end of such an object.
  bool has_known_size() const {
    const Value *object = getUnderlyingObject(address_);
    return isa<AllocaInst, GlobalVariable>(object) ||
           object == input(*access_.getFunction(), Input::closure);
  }

  /// Some lane is active, so its page can be read.
  Value *lies_in_one_page(std::int64_t spacing) {
    Value *place =
        builder_.CreateAnd(builder_.CreatePtrToInt(first_, builder_.getInt64Ty()), page_bytes - 1);
    return builder_.CreateICmpULE(place,
                                  builder_.getInt64(page_bytes - spacing * size_ * out_.width));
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
    if (store_ && idle_lanes_have_returned())
      return store(stored(), element(0), all);
    Value *old = load(element(0), all);
    if (!store_)
      return without_strays(old);
    // LLVM would make a masked store of this, and those of AVX2 are slow on some processors.
    if (!out_.isa.has_mask_registers)
      old = builder_.CreateFreeze(old);
    return store(builder_.CreateSelect(out_.mask, stored(), old), element(0), all);
  }

  /// No other thread sees local memory, and its margins hold any vector that has an active lane.
  bool spares_mask_in_local_memory() const {
    static_assert(abi::max_sub_group_size * sizeof(double) <= abi::cpu_local_memory_margin);
    return !out_.isa.has_mask_registers && !out_.all_lanes_active() &&
           getUnderlyingObject(address_) == input(*access_.getFunction(), Input::local_memory);
  }

  /// Idle lanes may lie in an array of another type, so a store has no type tag.
  Value *whole_local_vector() {
    if (!store_)
      return without_strays(load(element(0), full_mask(out_.width)));
    Value *old = builder_.CreateFreeze(
        builder_.CreateAlignedLoad(out_.vector_of(type_), element(0), align_));
    builder_.CreateAlignedStore(builder_.CreateSelect(out_.mask, stored(), old), element(0),
                                align_);
    return nullptr;
  }

  bool idle_lanes_have_returned() const {
    const Schedule &schedule = out_.shapes.schedule();
    return all_of(schedule.stop_of(*access_.getParent()).waiting.set_bits(), [&](unsigned index) {
      const BasicBlock *block = schedule.stops()[index].block;
      return block ? isa<ReturnInst>(block->front()) : index == schedule.end();
    });
  }

  Value *backwards(Value *lane_mask) {
    Value *start = element(1 - std::int64_t{out_.width});
    Value *mask = builder_.CreateVectorReverse(lane_mask);
    return store_ ? store(builder_.CreateVectorReverse(stored()), start, mask)
                  : builder_.CreateVectorReverse(load(start, mask));
  }

  Value *forwards(unsigned spacing, Value *lane_mask) {
    if (spacing == 1)
      return store_ ? store(stored(), element(0), lane_mask) : load(element(0), lane_mask);
    return store_ ? store_spaced(spacing, lane_mask) : load_spaced(spacing, lane_mask);
  }

  // Spaced lanes move a register at a time, because LLVM takes odd lengths apart into scalars.

  /// For the register that starts at element `start`.
  Value *register_mask(unsigned start, unsigned spacing, Value *lane_mask) {
    SmallVector<int> owners;
    for (const unsigned place : seq(start, start + register_length()))
      owners.push_back(place % spacing < fields_ ? place / spacing : out_.width);
    return builder_.CreateShuffleVector(lane_mask, Constant::getNullValue(lane_mask->getType()),
                                        owners);
  }

  Value *load_spaced(unsigned spacing, Value *lane_mask) {
    const unsigned length = register_length();
    // What lies between two lanes' records can be read, but not what lies after the last.
    const unsigned last_start = spacing * (out_.width - 1) + fields_ - length;
    Leaves registers;
    for (unsigned next = 0; next < last_start + length; next += length) {
      const unsigned start = std::min(next, last_start);
      registers.push_back(load(element(start), is_full(lane_mask)
                                                   ? full_mask(length)
                                                   : register_mask(start, spacing, lane_mask)));
    }
    if (spacing == fields_ && isPowerOf2_32(fields_))
      return bundle(split_fields(builder_, registers, fields_));
    const unsigned whole = (registers.size() - 1) * length;
    Leaves fields;
    for (unsigned field = 0; field < fields_; ++field)
      fields.push_back(out_.by_register(length, [&](unsigned first_lane) {
        SmallVector<int> picks;
        for (const unsigned lane : seq(first_lane, first_lane + length)) {
          const unsigned place = lane * spacing + field;
          picks.push_back(place < whole ? place : whole + place - last_start);
        }
        return pick_elements(builder_, registers, picks);
      }));
    return bundle(fields);
  }

  /// The stored fields as they will lie in memory, a register at a time.
  Leaves spaced_registers(unsigned spacing) {
    const unsigned length = register_length();
    const Leaves registers = registers_of(stored_fields());
    if (spacing == fields_ && isPowerOf2_32(fields_))
      return join_fields(builder_, registers, fields_);
    Leaves spaced;
    for (unsigned start = 0; start < spacing * out_.width; start += length) {
      SmallVector<int> picks;
      for (const unsigned place : seq(start, start + length))
        picks.push_back(place % spacing < fields_
                            ? static_cast<int>(place % spacing * out_.width + place / spacing)
                            : PoisonMaskElem);
      spaced.push_back(pick_elements(builder_, registers, picks));
    }
    return spaced;
  }

  Value *store_spaced(unsigned spacing, Value *lane_mask) {
    for (auto [index, part] : enumerate(spaced_registers(spacing))) {
      const unsigned start = index * register_length();
      store(part, element(start), register_mask(start, spacing, lane_mask));
    }
    return nullptr;
  }

  Value *stored() { return stored_fields().front(); }

  Value *element(std::int64_t index) {
    return builder_.CreatePtrAdd(first_, builder_.getInt64(index * size_));
  }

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

  /// Lane 0's address, where the lanes are evenly spaced.
  Value *first_ = nullptr;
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
  Value *loaded = RegularAccess(out, access).emit();
  pin();
  Leaves fields(leaves_of(access.getType(), access.getDataLayout()).size());
  for (auto [index, field] : enumerate(fields))
    field = fields.size() == 1 ? loaded : out.builder.CreateExtractValue(loaded, index);
  return fields;
}

} // namespace scythe::cpu
