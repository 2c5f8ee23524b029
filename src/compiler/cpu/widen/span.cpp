#include "compiler/cpu/widen/span.hpp"

#include "compiler/cpu/widen/transpose.hpp"

using namespace llvm;

namespace scythe::cpu {

Value *SpanAccess::backwards(Value *lane_mask) {
  Value *start = element(1 - std::int64_t{out_.width});
  Value *mask = builder_.CreateVectorReverse(lane_mask);
  return store_ ? store(builder_.CreateVectorReverse(stored()), start, mask)
                : builder_.CreateVectorReverse(load(start, mask));
}

Value *SpanAccess::forwards(unsigned spacing, Value *lane_mask) {
  if (spacing == 1)
    return store_ ? store(stored(), element(0), lane_mask) : load(element(0), lane_mask);
  return store_ ? store_spaced(spacing, lane_mask) : load_spaced(spacing, lane_mask);
}

// Spaced lanes move a register at a time, because LLVM takes odd lengths apart into scalars.

/// For the register that starts at element `start`.
Value *SpanAccess::register_mask(unsigned start, unsigned spacing, Value *lane_mask) {
  SmallVector<int> owners;
  for (const unsigned place : seq(start, start + register_length()))
    owners.push_back(place % spacing < fields_ ? place / spacing : out_.width);
  return builder_.CreateShuffleVector(lane_mask, Constant::getNullValue(lane_mask->getType()),
                                      owners);
}

Value *SpanAccess::load_spaced(unsigned spacing, Value *lane_mask) {
  const unsigned length = register_length();
  // What lies between two lanes' records can be read, but not what lies after the last.
  const unsigned last_start = spacing * (out_.width - 1) + fields_ - length;
  Leaves registers;
  for (unsigned next = 0; next < last_start + length; next += length) {
    const unsigned start = std::min(next, last_start);
    registers.push_back(load(element(start), Emitter::is_full(lane_mask)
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
Leaves SpanAccess::spaced_registers(unsigned spacing) {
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

Value *SpanAccess::store_spaced(unsigned spacing, Value *lane_mask) {
  for (auto [index, part] : enumerate(spaced_registers(spacing))) {
    const unsigned start = index * register_length();
    store(part, element(start), register_mask(start, spacing, lane_mask));
  }
  return nullptr;
}

Value *SpanAccess::element(std::int64_t index) {
  return builder_.CreatePtrAdd(first_, builder_.getInt64(index * size_));
}

Value *SpanAccess::full_mask(unsigned count) const {
  return Constant::getAllOnesValue(FixedVectorType::get(builder_.getInt1Ty(), count));
}

Value *SpanAccess::load(Value *start, Value *mask) {
  Type *vector = mask->getType()->getWithNewType(type_);
  if (Emitter::is_full(mask))
    return tagged(builder_.CreateAlignedLoad(vector, start, align_));
  return tagged(builder_.CreateMaskedLoad(vector, start, align_, mask));
}

Value *SpanAccess::store(Value *vector, Value *start, Value *mask) {
  if (Emitter::is_full(mask))
    tagged(builder_.CreateAlignedStore(vector, start, align_));
  else
    tagged(builder_.CreateMaskedStore(vector, start, align_, mask));
  return nullptr;
}

} // namespace scythe::cpu
