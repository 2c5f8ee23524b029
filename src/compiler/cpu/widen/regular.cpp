#include "compiler/cpu/widen/regular.hpp"

#include "compiler/cpu/analysis/address.hpp"
#include "compiler/cpu/structured.hpp"
#include "compiler/cpu/widen/span.hpp"
#include "compiler/cpu/widen/streaming.hpp"

#include <scythe/abi/builtins.hpp>
#include <scythe/abi/cpu_image.hpp>

#include <llvm/Analysis/ValueTracking.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

constexpr std::uint64_t page_bytes = 4096;

class RegularAccess : SpanAccess {
public:
  RegularAccess(Emitter &out, Instruction &access, Value *first) : SpanAccess(out, access, first) {}

  Value *emit(std::int64_t spacing) {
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

private:
  bool can_mask() const { return out_.isa.has_mask_registers || size_ >= 4; }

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
};

} // namespace

Value *regular_access(Emitter &out, Instruction &access, Value *first, std::int64_t spacing) {
  return RegularAccess(out, access, first).emit(spacing);
}

} // namespace scythe::cpu
