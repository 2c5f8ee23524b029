#include "compiler/cpu/widen/transpose.hpp"

#include <llvm/Analysis/VectorUtils.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

unsigned length_of(const Value *vector) {
  return cast<FixedVectorType>(vector->getType())->getNumElements();
}

/// Applies one shuffle of two quads to each pair of quads in two longer vectors.
Value *shuffle_quads(IRBuilderBase &builder, Value *first, Value *second,
                     std::array<int, 4> picks) {
  const int width = length_of(first);
  SmallVector<int> sources;
  for (int start = 0; start < width; start += 4)
    for (const int pick : picks)
      sources.push_back(start + pick % 4 + pick / 4 * width);
  return builder.CreateShuffleVector(first, second, sources);
}

} // namespace

std::array<Value *, 4> transpose_quads(IRBuilderBase &builder, ArrayRef<Value *> lanes) {
  const unsigned fields = length_of(lanes.front());
  // Every fourth lane goes in one row, so that nothing has to leave its 128 bits again.
  std::array<Value *, 4> rows;
  for (unsigned row = 0; row < 4; ++row) {
    SmallVector<Value *> quads;
    for (unsigned lane = row; lane < lanes.size(); lane += 4)
      quads.push_back(
          builder.CreateShuffleVector(lanes[lane], createSequentialMask(0, fields, 4 - fields)));
    rows[row] = concatenateVectors(builder, quads);
  }

  std::array<Value *, 4> columns;
  for (const int half : {0, 2}) {
    const std::array picks{half, half + 4, half + 1, half + 5};
    Value *upper = shuffle_quads(builder, rows[0], rows[1], picks);
    Value *lower = shuffle_quads(builder, rows[2], rows[3], picks);
    columns[half] = shuffle_quads(builder, upper, lower, {0, 1, 4, 5});
    columns[half + 1] = shuffle_quads(builder, upper, lower, {2, 3, 6, 7});
  }
  return columns;
}

Value *pick_elements(IRBuilderBase &builder, ArrayRef<Value *> registers, ArrayRef<int> picks) {
  const int length = picks.size();
  SmallVector<int> sources(length, PoisonMaskElem);
  const auto take_from = [&](int index, int offset) {
    for (auto [source, pick] : zip(sources, picks))
      if (pick != PoisonMaskElem && pick / length == index)
        source = offset + pick % length;
  };
  const auto is_used = [&](int index) {
    return any_of(picks,
                  [&](int pick) { return pick != PoisonMaskElem && pick / length == index; });
  };
  const auto used = to_vector(make_filter_range(seq<int>(registers.size()), is_used));
  if (used.empty())
    return PoisonValue::get(registers.front()->getType());
  take_from(used.front(), 0);
  Value *result = registers[used.front()];
  if (used.size() == 1)
    return builder.CreateShuffleVector(result, sources);
  for (const int index : drop_begin(used)) {
    take_from(index, length);
    result = builder.CreateShuffleVector(result, registers[index], sources);
    for (auto [place, source] : enumerate(sources))
      source = source == PoisonMaskElem ? source : static_cast<int>(place);
  }
  return result;
}

SmallVector<Value *> split_fields(IRBuilderBase &builder, ArrayRef<Value *> registers,
                                  unsigned fields) {
  if (fields == 1)
    return {registers.size() == 1 ? registers.front() : concatenateVectors(builder, registers)};
  SmallVector<Value *> result(fields);
  for (const unsigned parity : {0U, 1U}) {
    SmallVector<Value *> half;
    for (unsigned index = 0; index < registers.size(); index += 2)
      half.push_back(
          builder.CreateShuffleVector(registers[index], registers[index + 1],
                                      createStrideMask(parity, 2, length_of(registers[index]))));
    for (auto [index, field] : enumerate(split_fields(builder, half, fields / 2)))
      result[2 * index + parity] = field;
  }
  return result;
}

// Riffling the two halves of a list moves the top bit of each element's place to the bottom.
SmallVector<Value *> join_fields(IRBuilderBase &builder, ArrayRef<Value *> registers,
                                 unsigned fields) {
  if (fields == 1)
    return to_vector(registers);
  const unsigned length = length_of(registers.front());
  const SmallVector<int, 16> riffle = createInterleaveMask(length, 2);
  const std::size_t half = registers.size() / 2;
  SmallVector<Value *> riffled;
  for (auto [first, second] : zip(registers.take_front(half), registers.drop_front(half)))
    for (const unsigned start : {0U, length})
      riffled.push_back(
          builder.CreateShuffleVector(first, second, ArrayRef(riffle).slice(start, length)));
  return join_fields(builder, riffled, fields / 2);
}

} // namespace scythe::cpu
