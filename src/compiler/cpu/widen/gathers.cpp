#include "compiler/cpu/widen/gathers.hpp"

#include "compiler/cpu/structured.hpp"
#include "compiler/cpu/widen/access.hpp"
#include "compiler/cpu/widen/offsets.hpp"
#include "compiler/cpu/widen/transpose.hpp"

#include <llvm/Analysis/VectorUtils.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

using PointerOfLane = function_ref<Value *(unsigned lane)>;

class ScatteredAccess : Access {
public:
  ScatteredAccess(Emitter &out, Instruction &access) : Access(out, access) {}

  Value *emit(bool is_rare) {
    const bool may_unroll = !is_rare && out_.unrolled_lanes < Emitter::max_unrolled_lanes;
    const bool has_stride = !out_.shapes.of(address_).is_varying();
    // Where addresses come free, plain accesses beat AMD's gathers and come close to Intel's. With
    // many lanes they would take too much code.
    const bool is_wide = out_.isa.has_mask_registers && out_.width > 8;
    if (!may_unroll || (has_instruction() && (!has_stride || is_wide)))
      return compactly();
    out_.unrolled_lanes += out_.width;
    return has_stride ? evenly_spaced() : anywhere();
  }

private:
  bool has_instruction() const {
    return (record_bytes() == 4 || record_bytes() == 8) && (!store_ || out_.isa.has_mask_registers);
  }

  Value *compactly() { return has_instruction() ? by_instruction() : in_a_loop(); }

  Value *by_instruction() {
    Type *records = out_.vector_of(fields_ == 1 ? type_ : builder_.getIntNTy(record_bytes() * 8));
    if (store_) {
      tagged(builder_.CreateMaskedScatter(builder_.CreateBitCast(stored_records(), records),
                                          addresses(), align_, out_.mask));
      return nullptr;
    }
    Value *gathered = gather(records->getScalarType());
    return from_records(
        builder_.CreateBitCast(gathered, FixedVectorType::get(type_, fields_ * out_.width)));
  }

  /// A gather is as slow for idle lanes as for active ones, so an idle half is jumped over. With
  /// fewer than eight lanes in it, that branch would be hard to predict.
  Value *gather(Type *record) {
    const Offsets offsets = offsets_of(out_, access_);
    const bool has_halves = !out_.all_lanes_active() && out_.width >= 16 &&
                            out_.width * record_bytes() > out_.isa.vector_bytes;
    const unsigned count = has_halves ? out_.width / 2 : out_.width;
    Type *part = FixedVectorType::get(record, count);
    return out_.by_register(count, [&](unsigned start) {
      Value *mask = out_.slice(out_.mask, start, count);
      const auto load = [&]() -> Value * {
        return tagged(
            builder_.CreateMaskedGather(part, addresses(offsets, start, count), align_, mask));
      };
      if (!has_halves)
        return load();
      Value *lanes = builder_.CreateAnd(out_.bits(out_.mask),
                                        APInt::getBitsSet(out_.width, start, start + count));
      return emit_if(builder_, builder_.CreateIsNotNull(lanes), load,
                     [&] { return Constant::getNullValue(part); });
    });
  }

  Value *addresses() { return addresses(offsets_of(out_, access_), 0, out_.width); }

  Value *addresses(const Offsets &offsets, unsigned start, unsigned count) {
    const auto part_of = [&](Value *value) {
      return value->getType()->isVectorTy() ? out_.slice(value, start, count) : value;
    };
    Value *base = part_of(offsets.base);
    return builder_.CreateGEP(ArrayType::get(builder_.getInt8Ty(), offsets.scale), base,
                              part_of(offsets.indices));
  }

  Value *evenly_spaced() {
    const std::int64_t stride = out_.shapes.of(address_).stride.value();
    const auto pointer_of = [&](unsigned lane) {
      return out_.advance(out_.first(address_), stride, builder_.getInt64(lane));
    };
    // Some lanes may be idle throughout a loop, and a loop over the others would be far slower.
    const bool needs_speed = !store_ && record_bytes() >= 12 && !out_.all_lanes_active();
    return emit_if(
        builder_, out_.both(out_.all(out_.mask), out_.holds(address_)),
        [&] { return unrolled(pointer_of); },
        [&] { return needs_speed ? anywhere() : compactly(); });
  }

  /// Idle lanes use a spare record, so there are no branches. They load zeros, never a slow
  /// denormal.
  Value *anywhere() {
    const Offsets offsets = offsets_of(out_, access_);
    // Indices often stay the same throughout a loop, and are then extracted only once.
    if (out_.all_lanes_active() && !offsets.base->getType()->isVectorTy())
      return unrolled([&](unsigned lane) {
        return builder_.CreateGEP(ArrayType::get(builder_.getInt8Ty(), offsets.scale), offsets.base,
                                  builder_.CreateExtractElement(offsets.indices, lane));
      });
    Value *spare = out_.temporary(FixedVectorType::get(type_, fields_), 0);
    if (!store_)
      builder_.CreateStore(Constant::getNullValue(FixedVectorType::get(type_, fields_)), spare);
    Value *pointers = out_.active_or(addresses(offsets, 0, out_.width), spare);
    return unrolled([&](unsigned lane) { return builder_.CreateExtractElement(pointers, lane); });
  }

  /// A plain access for each lane.
  Value *unrolled(PointerOfLane pointer_of) {
    if (!store_ && size_ == 4 && fields_ > 2 && out_.width >= 8)
      return in_quads(pointer_of);
    Value *records = store_ ? stored_records() : nullptr;
    SmallVector<Value *> loaded;
    for (unsigned lane = 0; lane < out_.width; ++lane)
      if (store_)
        tagged(builder_.CreateAlignedStore(out_.slice(records, lane * fields_, fields_),
                                           pointer_of(lane), align_));
      else
        loaded.push_back(tagged(
            builder_.CreateAlignedLoad(fields_ == 1 ? type_ : FixedVectorType::get(type_, fields_),
                                       pointer_of(lane), align_)));
    if (store_)
      return nullptr;
    if (fields_ == 1)
      return join_leaves(builder_, out_.vector_of(type_), loaded);
    return from_records(concatenateVectors(builder_, loaded));
  }

  /// Loads three or more 32-bit fields, four at a time. The last four may overlap those before.
  Value *in_quads(PointerOfLane pointer_of) {
    const unsigned count = std::min(fields_, 4U);
    SmallVector<Value *> fields(fields_);
    for (unsigned next = 0; next < fields_; next += count) {
      const unsigned start = std::min(next, fields_ - count);
      SmallVector<Value *> lanes;
      for (unsigned lane = 0; lane < out_.width; ++lane) {
        Value *pointer = builder_.CreatePtrAdd(pointer_of(lane), builder_.getInt64(start * size_));
        lanes.push_back(tagged(
            builder_.CreateAlignedLoad(FixedVectorType::get(type_, count), pointer, align_)));
      }
      std::copy_n(transpose_quads(builder_, lanes).begin(), count, fields.begin() + start);
    }
    return bundle(fields);
  }
};

} // namespace

Value *gather_or_scatter(Emitter &out, Instruction &access, bool is_rare) {
  return ScatteredAccess(out, access).emit(is_rare);
}

} // namespace scythe::cpu
