#include "compiler/cpu/widen/offsets.hpp"

#include "compiler/cpu/analysis/address.hpp"

#include <llvm/Analysis/ValueTracking.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

/// How far back from an index its arithmetic is done again.
constexpr unsigned max_depth = 4;

/// Whether the low bits of the result follow from those of the operands.
bool carries_upwards(const Instruction &instruction) {
  const unsigned opcode = instruction.getOpcode();
  if (opcode != Instruction::Shl)
    return opcode == Instruction::Add || opcode == Instruction::Sub || opcode == Instruction::Mul ||
           instruction.isBitwiseLogicOp();
  const auto *amount = dyn_cast<ConstantInt>(instruction.getOperand(1));
  return amount && amount->getValue().ult(32);
}

/// The lanes of `index` modulo 2^32.
Value *low_words(Emitter &out, Value *index, unsigned depth = 0) {
  auto &builder = out.builder;
  Type *word = builder.getInt32Ty();
  const Shape shape = out.shapes.of(index);
  const unsigned bits = index->getType()->getIntegerBitWidth();
  if (shape.exact && bits >= 32)
    return out.spread(builder.CreateTrunc(out.first(index), word), *shape.stride);
  auto *source = dyn_cast<Instruction>(index);
  if (source && bits >= 32 && depth < max_depth) {
    const auto operand = [&](unsigned number) {
      return low_words(out, source->getOperand(number), depth + 1);
    };
    if (isa<SExtInst>(source) || (isa<ZExtInst, TruncInst>(source) &&
                                  source->getOperand(0)->getType()->getIntegerBitWidth() >= 32))
      return operand(0);
    // The lanes of a 32-bit value that varies are needed anyway.
    if (carries_upwards(*source) && (bits > 32 || !shape.is_varying())) {
      Value *left = operand(0);
      return builder.CreateBinOp(cast<BinaryOperator>(source)->getOpcode(), left, operand(1));
    }
  }
  return builder.CreateSExtOrTrunc(out.lanes(index), out.vector_of(word));
}

class Splitter {
public:
  Splitter(Emitter &out, Instruction &access)
      : out_(out), builder_(out.builder), access_(access), address_(address_of(out.shapes, access)),
        shared_(builder_.getInt(address_.constant)) {}

  Offsets split() {
    if (!out_.shapes.of(address_.base).is_uniform())
      return {out_.lanes(getLoadStorePointerOperand(&access_)), builder_.getInt64(0), 1};
    address_.scales.remove_if([&](const auto &term) {
      const auto &[index, scale] = term;
      const bool is_shared = out_.shapes.of(index).is_uniform();
      if (is_shared)
        shared_ = add_term(shared_, out_.first(index), scale);
      return is_shared;
    });
    if (const std::optional<Offsets> offsets = by_one_index())
      return *offsets;
    return is_group_memory(*address_.base, *access_.getFunction()) ? within_small_object()
                                                                   : in_full();
  }

private:
  Value *add_term(Value *sum, Value *index, const APInt &scale) {
    Type *type = sum->getType();
    Value *factor = ConstantInt::get(type, scale.trunc(type->getScalarSizeInBits()));
    return builder_.CreateAdd(builder_.CreateMul(builder_.CreateSExtOrTrunc(index, type), factor),
                              sum);
  }

  Value *base_plus(Value *bytes) { return builder_.CreatePtrAdd(out_.first(address_.base), bytes); }

  std::optional<Offsets> by_one_index() {
    if (address_.scales.size() != 1)
      return std::nullopt;
    const auto &[index, scale] = address_.scales.front();
    if (!scale.isStrictlyPositive() || !scale.isIntN(16))
      return std::nullopt;
    const DataLayout &layout = access_.getDataLayout();
    const auto *extension = dyn_cast<ZExtInst>(index);
    const bool is_unsigned_word = extension && extension->getSrcTy()->isIntegerTy(32);
    if (ComputeMaxSignificantBits(index, layout) <= 32 ||
        (is_unsigned_word && extension->hasNonNeg()))
      return Offsets{base_plus(shared_), low_words(out_, index), scale.getZExtValue()};
    if (!is_unsigned_word)
      return std::nullopt;
    // An unsigned index is a signed one from a base that lies 2^31 elements further on.
    const APInt bias = APInt::getSignMask(32);
    return Offsets{base_plus(add_term(shared_, builder_.getInt(bias.zext(64)), scale)),
                   builder_.CreateXor(low_words(out_, index), bias), scale.getZExtValue()};
  }

  /// Whatever its terms are, the whole offset fits 32 bits. A small constant stays out of it, so
  /// that neighbouring accesses have the same indices.
  Offsets within_small_object() {
    Value *constant = builder_.getInt(address_.constant.isSignedIntN(24) ? address_.constant
                                                                         : APInt::getZero(64));
    Value *bytes = out_.splat(
        builder_.CreateTrunc(builder_.CreateSub(shared_, constant), builder_.getInt32Ty()));
    Value *own = Constant::getNullValue(bytes->getType());
    for (const auto &[index, scale] : address_.scales)
      own = add_term(own, low_words(out_, index), scale);
    return {base_plus(constant), builder_.CreateAdd(own, bytes), 1};
  }

  /// Only what varies goes into the indices, so they often fold to constants or serve many
  /// accesses.
  Offsets in_full() {
    std::uint64_t unit = 8;
    for (const APInt &scale : address_.scales.values())
      unit = MinAlign(unit, scale.getZExtValue());
    Value *own = Constant::getNullValue(out_.vector_of(builder_.getInt64Ty()));
    for (const auto &[index, scale] : address_.scales)
      own = add_term(own, out_.lanes(index), scale.sdiv(unit));
    return {base_plus(shared_), own, unit};
  }

  Emitter &out_;
  IRBuilderBase &builder_;
  Instruction &access_;
  Address address_;
  /// The bytes that all lanes add to the base.
  Value *shared_;
};

} // namespace

Offsets offsets_of(Emitter &out, Instruction &access) {
  auto &builder = out.builder;
  Value *address = getLoadStorePointerOperand(&access);
  const std::optional<std::int64_t> stride = out.shapes.of(address).stride;
  if (!stride || !isInt<32>(*stride * out.width) || out.holds(address) != builder.getTrue())
    return Splitter(out, access).split();
  return {out.first(address), out.spread(builder.getInt32(0), *stride), 1};
}

std::optional<Runs> find_runs(Emitter &out, Instruction &access, std::uint64_t stride,
                              unsigned length) {
  auto &builder = out.builder;
  Offsets offsets = offsets_of(out, access);
  if (offsets.base->getType()->isVectorTy())
    offsets = {ConstantPointerNull::get(builder.getPtrTy()),
               builder.CreatePtrToInt(offsets.base, out.vector_of(builder.getInt64Ty())), 1};
  if (stride % offsets.scale != 0)
    return std::nullopt;
  const std::int64_t step = stride / offsets.scale;

  Value *indices = builder.CreateFreeze(offsets.indices);
  Value *wraps = builder.getFalse();
  Leaves starts;
  Value *expected = out.by_register(length, [&](unsigned lane) {
    Value *start = builder.CreateExtractElement(indices, lane);
    Value *end = out.advance(start, step, builder.getInt64(length - 1));
    wraps = builder.CreateOr(builder.CreateICmpSLT(end, start), wraps);
    starts.push_back(isa<ConstantPointerNull>(offsets.base)
                         ? builder.CreateIntToPtr(start, builder.getPtrTy())
                         : builder.CreateGEP(ArrayType::get(builder.getInt8Ty(), offsets.scale),
                                             offsets.base, start));
    return out.slice(out.spread(start, step), 0, length);
  });
  Value *strays = out.any(out.active_where(builder.CreateICmpNE(indices, expected)));
  return Runs{builder.CreateNot(builder.CreateOr(strays, wraps)), starts};
}

} // namespace scythe::cpu
