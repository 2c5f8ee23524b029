#include "compiler/spirv/legalise/split_integers.hpp"

#include "compiler/common/call_library.hpp"
#include "compiler/common/leaves.hpp"
#include "compiler/spirv/legalise/rewrite.hpp"

#include <llvm/ADT/SmallVectorExtras.h>

using namespace llvm;

namespace scythe::spirv {
namespace {

constexpr unsigned limb_bits = 64;

/// Zero for any type but a carrier of several limbs.
unsigned limb_count(const Type *type) {
  const unsigned bits = type->isIntegerTy() ? type->getIntegerBitWidth() : 0;
  return bits > limb_bits && bits % limb_bits == 0 ? bits / limb_bits : 0;
}

/// Works on limbs, the least significant first.
class Limbs {
public:
  explicit Limbs(Builder &builder) : builder_(builder), zero_(builder.getInt64(0)) {}

  Value *binary(BinaryOperator &operation) {
    Leaves x = split(operation.getOperand(0));
    const Leaves y = split(operation.getOperand(1));
    switch (const Instruction::BinaryOps opcode = operation.getOpcode()) {
    case Instruction::Add:
      add(x, y, zero_);
      break;
    case Instruction::Sub:
      add(x, map_to_vector(y, [&](Value *limb) { return builder_.CreateNot(limb); }),
          builder_.getInt64(1));
      break;
    case Instruction::Mul:
      x = multiply(x, y);
      break;
    case Instruction::Shl:
    case Instruction::LShr:
    case Instruction::AShr:
      shift(x, y[0], opcode);
      break;
    default:
      for (auto [left, right] : zip(x, y))
        left = builder_.CreateBinOp(opcode, left, right);
    }
    return join(x);
  }

  Value *compare(ICmpInst &comparison) {
    const Leaves x = split(comparison.getOperand(0));
    const Leaves y = split(comparison.getOperand(1));
    Value *result = nullptr;
    // The highest limbs that differ decide, and only the top one has a sign.
    for (const auto [index, left, right] : enumerate(x, y)) {
      Value *here = builder_.CreateICmp(index + 1 == x.size() ? comparison.getPredicate()
                                                              : comparison.getUnsignedPredicate(),
                                        left, right);
      result =
          result ? builder_.CreateSelect(builder_.CreateICmpEQ(left, right), result, here) : here;
    }
    return result;
  }

  Value *resize(CastInst &cast) {
    const bool is_signed = isa<SExtInst>(cast);
    Value *source = cast.getOperand(0);
    Leaves limbs = limb_count(source->getType()) != 0
                       ? split(source)
                       : Leaves{builder_.CreateIntCast(source, zero_->getType(), is_signed)};
    const unsigned count = limb_count(cast.getDestTy());
    if (count == 0)
      return builder_.CreateTrunc(limbs[0], cast.getDestTy());
    limbs.resize(count, is_signed ? sign_of(limbs) : zero_);
    return join(limbs);
  }

private:
  Type *vector_of(unsigned count) { return FixedVectorType::get(zero_->getType(), count); }
  Leaves split(Value *value) {
    return split_leaves(builder_,
                        builder_.CreateBitCast(value, vector_of(limb_count(value->getType()))));
  }
  Value *join(const Leaves &limbs) {
    return builder_.CreateBitCast(join_leaves(builder_, vector_of(limbs.size()), limbs),
                                  builder_.getIntNTy(limb_bits * limbs.size()));
  }
  Value *sign_of(const Leaves &limbs) { return builder_.CreateAShr(limbs.back(), limb_bits - 1); }

  /// Adds `addend` to `sum`, and returns the carry.
  Value *accumulate(Value *&sum, Value *addend) {
    sum = builder_.CreateAdd(sum, addend);
    return builder_.CreateZExt(builder_.CreateICmpULT(sum, addend), zero_->getType());
  }

  void add(MutableArrayRef<Value *> sums, ArrayRef<Value *> addends, Value *carry) {
    for (auto [sum, addend] : zip_first(sums, addends)) {
      Value *first = accumulate(sum, addend);
      carry = builder_.CreateOr(first, accumulate(sum, carry));
    }
  }

  Leaves multiply(const Leaves &x, const Leaves &y) {
    Leaves product(x.size(), zero_);
    for (const auto [start, factor] : enumerate(y)) {
      Leaves lows, highs{zero_};
      for (Value *limb : x) {
        lows.push_back(builder_.CreateMul(limb, factor));
        const bool is_needed = start + highs.size() < x.size() && limb != zero_ && factor != zero_;
        highs.push_back(is_needed ? call_library(builder_, multiply_high_function, zero_->getType(),
                                                 {limb, factor})
                                  : zero_);
      }
      add(MutableArrayRef(product).drop_front(start), lows, zero_);
      add(MutableArrayRef(product).drop_front(start), highs, zero_);
    }
    return product;
  }

  void shift(Leaves &limbs, Value *amount, Instruction::BinaryOps opcode) {
    const bool is_left = opcode == Instruction::Shl;
    const auto forth = is_left ? Instruction::Shl : Instruction::LShr;
    const auto back = is_left ? Instruction::LShr : Instruction::Shl;
    Value *fill = opcode == Instruction::AShr ? sign_of(limbs) : zero_;
    if (is_left)
      std::ranges::reverse(limbs);
    const auto at = [&](std::size_t index) { return index < limbs.size() ? limbs[index] : fill; };

    for (std::size_t step = 1; step < limbs.size(); step *= 2) {
      Value *moves = builder_.CreateIsNotNull(builder_.CreateAnd(amount, step * limb_bits));
      for (auto [index, limb] : enumerate(limbs))
        limb = builder_.CreateSelect(moves, at(index + step), limb);
    }
    Value *bits = builder_.CreateAnd(amount, limb_bits - 1);
    Value *rest = builder_.CreateXor(bits, limb_bits - 1);
    for (auto [index, limb] : enumerate(limbs)) {
      Value *entering = builder_.CreateBinOp(
          back, builder_.CreateBinOp(back, at(index + 1), builder_.getInt64(1)), rest);
      limb = builder_.CreateOr(builder_.CreateBinOp(forth, limb, bits), entering);
    }
    if (is_left)
      std::ranges::reverse(limbs);
  }

  Builder &builder_;
  Value *zero_;
};

bool is_carrier(const Type *type) { return is_plain_integer(type) || limb_count(type) != 0; }

Value *split(Builder &builder, Instruction &instruction) {
  if (!isa<BinaryOperator, ICmpInst, CastInst>(instruction))
    return nullptr;
  Type *operand = instruction.getOperand(0)->getType();
  if (limb_count(operand) == 0 && limb_count(instruction.getType()) == 0)
    return nullptr;
  if (auto *operation = dyn_cast<BinaryOperator>(&instruction))
    return Limbs(builder).binary(*operation);
  if (auto *comparison = dyn_cast<ICmpInst>(&instruction))
    return Limbs(builder).compare(*comparison);
  const bool resizes = is_carrier(operand) && is_carrier(instruction.getType());
  return resizes ? Limbs(builder).resize(cast<CastInst>(instruction)) : nullptr;
}

} // namespace

void split_integers(Module &module) { rewrite_each(module, split); }

} // namespace scythe::spirv
