#include "compiler/cpu/analysis/shape_rules.hpp"

#include "compiler/kernel_ir/builtins.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/DataLayout.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

using Wrap = Guess::Wrap;

Wrap no_wrap(bool is_signed) { return is_signed ? Wrap::not_signed : Wrap::not_unsigned; }

class Rules {
public:
  Rules(const Instruction &instruction, unsigned width, function_ref<Shape(const Value *)> shape_of)
      : instruction_(instruction), width_(width), shape_of_(shape_of) {}

  Derivation derive() const {
    if (const std::optional<Builtin> builtin = called_builtin(instruction_))
      return {collective(*builtin)};
    if (isa<LoadInst>(instruction_))
      return {operand(0).is_uniform() ? Shape::uniform() : Shape::varying()};
    if (instruction_.mayHaveSideEffects() && !isa<FenceInst>(instruction_))
      return {Shape::varying()};
    if (all_operands([](const Shape &shape) { return shape.is_uniform(); }))
      return {Shape::uniform()};
    if (!all_operands([](const Shape &shape) { return !shape.is_varying(); }))
      return {Shape::varying()};

    const bool is_level = all_operands([](const Shape &shape) { return shape.stride == 0; });
    Derivation result = is_level ? level() : sloped();
    if (!fits_type(result.shape))
      return {Shape::varying()};
    result.shape.exact &=
        !result.guess.is_needed() && all_operands([](const Shape &shape) { return shape.exact; });
    result.shape.low =
        LowBits::of(std::min(result.shape.low.count, bits() - 1), result.shape.low.value);
    return result;
  }

private:
  Shape operand(unsigned index) const { return shape_of_(instruction_.getOperand(index)); }

  bool all_operands(function_ref<bool(const Shape &)> test) const {
    return all_of(instruction_.operands(), [&](const Use &use) { return test(shape_of_(use)); });
  }

  std::optional<std::int64_t> constant(unsigned index) const {
    const auto *value = dyn_cast<ConstantInt>(instruction_.getOperand(index));
    return value ? value->getValue().trySExtValue() : std::nullopt;
  }

  unsigned bits() const {
    return instruction_.getDataLayout().getTypeSizeInBits(instruction_.getType());
  }

  /// The distance from the first lane to the last must be a number of the type.
  bool fits_type(const Shape &shape) const {
    if (shape.is_varying() || !instruction_.getType()->isIntOrPtrTy() || bits() > 64)
      return false;
    return isInt<48>(*shape.stride) && isIntN(bits(), *shape.stride * (width_ - 1));
  }

  bool stays_in_signed_range(const Shape &shape) const {
    return shape.no_signed_wrap || shape.varying_bits(width_);
  }

  Shape collective(Builtin builtin) const {
    const bool differs =
        builtin == Builtin::meet || (builtin == Builtin::shuffle && !operand(1).is_uniform());
    return differs ? Shape::varying() : Shape::uniform();
  }

  /// No operand has a stride, but for some that is a guess.
  Derivation level() const {
    const bool is_harmless = instruction_.isIntDivRem()
                                 ? operand(1).is_uniform()
                                 : isSafeToSpeculativelyExecute(&instruction_);
    if (!is_harmless)
      return {Shape::varying()};
    // A division may trap on what lane 0 holds when the guess is wrong, so it has a test of its
    // own.
    return {Shape::uniform(), {.ends_agree = instruction_.isIntDivRem()}};
  }

  Derivation sloped() const {
    switch (instruction_.getOpcode()) {
    case Instruction::Add:
      return {sum(1, instruction_.hasNoSignedWrap())};
    case Instruction::Sub:
      return {sum(-1, instruction_.hasNoSignedWrap())};
    case Instruction::Or:
      return {cast<PossiblyDisjointInst>(instruction_).isDisjoint() ? sum(1, true) : bit_change()};
    case Instruction::Xor:
      return {bit_change()};
    case Instruction::Mul:
      return {constant(1) ? product(*constant(1)) : Shape::varying()};
    case Instruction::Shl:
      return {shift() ? product(std::int64_t{1} << *shift()) : Shape::varying()};
    case Instruction::LShr:
    case Instruction::AShr:
      return right_shift();
    case Instruction::And:
      return masked();
    case Instruction::UDiv:
    case Instruction::SDiv:
      return division(0, instruction_.getOpcode() == Instruction::SDiv);
    case Instruction::URem:
    case Instruction::SRem:
      return division(operand(0).stride.value(), instruction_.getOpcode() == Instruction::SRem);
    case Instruction::ZExt:
    case Instruction::SExt:
      return extension();
    case Instruction::Trunc:
      return {truncation()};
    case Instruction::Freeze:
      return {operand(0)};
    case Instruction::PtrToInt:
    case Instruction::IntToPtr:
      return {operand_bits() == bits() ? Shape::strided(*operand(0).stride) : Shape::varying()};
    case Instruction::GetElementPtr:
      return {address()};
    case Instruction::Select:
      return {operand(0).stride == 0 ? meet(operand(1), operand(2)) : Shape::varying()};
    case Instruction::ICmp:
      return {comparison()};
    default:
      return clamp();
    }
  }

  unsigned operand_bits() const {
    return instruction_.getDataLayout().getTypeSizeInBits(instruction_.getOperand(0)->getType());
  }

  std::optional<unsigned> shift() const {
    const std::optional<std::int64_t> amount = constant(1);
    return amount >= 0 && amount < std::min(bits(), 48U) ? std::optional<unsigned>(*amount)
                                                         : std::nullopt;
  }

  Shape sum(int sign, bool has_nsw) const {
    const Shape a = operand(0);
    const Shape b = operand(1);
    Shape result =
        Shape::strided(*a.stride + sign * *b.stride, LowBits::of(std::min(a.low.count, b.low.count),
                                                                 a.low.value + sign * b.low.value));
    result.no_signed_wrap |= has_nsw && stays_in_signed_range(a) && stays_in_signed_range(b);
    return result;
  }

  Shape product(std::int64_t factor) const {
    const Shape a = operand(0);
    std::int64_t stride = 0;
    if (MulOverflow(*a.stride, factor, stride))
      return Shape::varying();
    const auto bits = static_cast<std::uint64_t>(factor);
    Shape result =
        Shape::strided(stride, LowBits::of(a.low.count + countr_zero(bits), a.low.value * bits));
    result.no_signed_wrap |= instruction_.hasNoSignedWrap() && stays_in_signed_range(a);
    return result;
  }

  /// `or` and `xor` keep a stride if they leave the bits that vary alone.
  Shape bit_change() const {
    const Shape a = operand(0);
    const Shape b = operand(1);
    const std::optional<unsigned> varying = a.varying_bits(width_);
    if (!varying || b.stride != 0 || !has_low_bits(b, *varying, 0))
      return Shape::varying();
    return Shape::strided(*a.stride, LowBits::of(*varying, a.low.value));
  }

  static bool has_low_bits(const Shape &shape, unsigned count, std::uint64_t value) {
    return shape.low.count >= count &&
           LowBits::of(count, shape.low.value) == LowBits::of(count, value);
  }

  Derivation right_shift() const {
    if (!shift())
      return {Shape::varying()};
    const Shape a = operand(0);
    const unsigned amount = *shift();
    const std::optional<unsigned> varying = a.varying_bits(width_);
    const LowBits low =
        LowBits::of(a.low.count - std::min(a.low.count, amount), a.low.value >> amount);
    const Wrap wrap = no_wrap(instruction_.getOpcode() == Instruction::AShr);
    if (varying && *varying <= amount)
      return {Shape::uniform(low)};
    if (*a.stride % (std::int64_t{1} << amount) == 0)
      return {Shape::strided(*a.stride >> amount, low), {varying ? Wrap::allowed : wrap}};
    return likely_within(std::int64_t{1} << amount) ? Derivation{Shape::uniform(low), {wrap, true}}
                                                    : Derivation{Shape::varying()};
  }

  /// Whether the lanes can all lie in one block of `size` values.
  bool likely_within(std::uint64_t size) const {
    return static_cast<std::uint64_t>(std::abs(*operand(0).stride)) * (width_ - 1) < size;
  }

  Derivation masked() const {
    const Shape a = operand(0);
    const Shape b = operand(1);
    if (b.stride != 0)
      return {Shape::varying()};
    const LowBits low = LowBits::of(std::min(a.low.count, b.low.count), a.low.value & b.low.value);
    if (const std::optional<unsigned> varying = a.varying_bits(width_)) {
      if (has_low_bits(b, *varying, 0))
        return {Shape::uniform(low)};
      // The bits below the stride's lowest are the same in every lane.
      const std::uint64_t fixed =
          maskTrailingOnes<std::uint64_t>(countr_zero<std::uint64_t>(*a.stride));
      if (b.low.count >= *varying && countr_one(b.low.value | fixed) >= static_cast<int>(*varying))
        return {Shape::strided(*a.stride, low)};
    }
    // Masking with 2^k - 1 is a remainder, and masking with -2^k rounds down to a multiple.
    const std::optional<std::int64_t> mask = constant(1);
    if (mask > 0 && isMask_64(*mask) && likely_within(*mask + std::uint64_t{1}))
      return {Shape::strided(*a.stride, low), {.ends_agree = true}};
    if (mask < 0 && isMask_64(~*mask) && likely_within(~*mask + std::uint64_t{1}))
      return {Shape::uniform(low), {Wrap::not_unsigned, true}};
    return {Shape::varying()};
  }

  /// Guesses that all lanes have one quotient, as when a linear id is split into row and column.
  Derivation division(std::int64_t stride, bool is_signed) const {
    if (!operand(1).is_uniform() || (constant(1) && !likely_within(*constant(1))))
      return {Shape::varying()};
    return {Shape::strided(stride), {no_wrap(is_signed), true}};
  }

  /// Guesses that no lane is clamped, as inside the borders of a stencil.
  Derivation clamp() const {
    const auto *limit = dyn_cast<MinMaxIntrinsic>(&instruction_);
    if (!limit || operand(1).stride != 0)
      return {Shape::varying()};
    return {Shape::strided(*operand(0).stride), {no_wrap(limit->isSigned()), true}};
  }

  Derivation extension() const {
    const Shape a = operand(0);
    const bool is_signed = extends_sign(instruction_);
    Shape result = Shape::strided(*a.stride, a.low);
    result.no_signed_wrap = true;
    if (a.varying_bits(width_) && (isa<SExtInst>(instruction_) || !is_signed))
      return {result};
    // `nsw` speaks of active lanes only. An inactive lane 0 can have overflowed only if they are
    // next to a limit of `int`, which as an index is 2^31 elements from the start of an array.
    result.exact = false;
    const bool is_trusted =
        is_signed && stays_in_signed_range(a) &&
        (a.varying_bits(width_) || (operand_bits() >= 32 && isInt<12>(*a.stride)));
    return {result, {is_trusted ? Wrap::allowed : no_wrap(is_signed)}};
  }

  Shape truncation() const {
    const Shape a = operand(0);
    Shape result = Shape::strided(*a.stride, a.low);
    result.no_signed_wrap =
        cast<TruncInst>(instruction_).hasNoSignedWrap() && stays_in_signed_range(a);
    return result;
  }

  Shape address() const {
    std::int64_t stride = *operand(0).stride;
    for (auto step = gep_type_begin(instruction_); step != gep_type_end(instruction_); ++step) {
      const std::int64_t index_stride = *shape_of_(step.getOperand()).stride;
      if (index_stride == 0)
        continue;
      const std::int64_t scale = step.getSequentialElementStride(instruction_.getDataLayout());
      std::int64_t bytes = 0;
      if (!step.getOperand()->getType()->isIntegerTy(64) ||
          MulOverflow(index_stride, scale, bytes) || AddOverflow(stride, bytes, stride))
        return Shape::varying();
    }
    return Shape::strided(stride);
  }

  /// All lanes fall on one side of a bound that is a multiple of their block, as in `id < 32`.
  Shape comparison() const {
    const auto &compare = cast<ICmpInst>(instruction_);
    const bool is_swapped = operand(0).stride == 0;
    const std::optional<unsigned> varying = operand(is_swapped).varying_bits(width_);
    const Shape bound = operand(!is_swapped);
    if (compare.isEquality() || !varying || bound.stride != 0)
      return Shape::varying();
    const CmpInst::Predicate predicate =
        is_swapped ? compare.getSwappedPredicate() : compare.getPredicate();
    const bool bound_starts_block = ICmpInst::isLT(predicate) || ICmpInst::isGE(predicate);
    return has_low_bits(bound, *varying, bound_starts_block ? 0 : ~std::uint64_t{0})
               ? Shape::uniform()
               : Shape::varying();
  }

  const Instruction &instruction_;
  unsigned width_;
  function_ref<Shape(const Value *)> shape_of_;
};

} // namespace

Derivation derive_shape(const Instruction &instruction, unsigned width,
                        function_ref<Shape(const Value *)> shape_of) {
  return Rules(instruction, width, shape_of).derive();
}

bool extends_sign(const Instruction &extension) {
  return isa<SExtInst>(extension) || (isa<ZExtInst>(extension) && extension.hasNonNeg());
}

} // namespace scythe::cpu
