#include "compiler/nvptx/lower_tiles.hpp"

#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/nvptx/device_library.hpp"

#include <scythe/abi/builtins.hpp>

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/Support/FormatVariadic.h>

using namespace llvm;

namespace scythe::nvptx {
namespace {

using abi::MatrixElement;
using enum MatrixElement;

constexpr unsigned quarters = 4;
constexpr unsigned quarter_length = 4;
constexpr unsigned sum_count = 4;

/// A product's parameters are its sums, the registers of each half of `a`, and those of `b`.
struct Product {
  MatrixElement a;
  MatrixElement b;
  /// How many blocks of eight rows are not all zero.
  unsigned halves;
  /// How many registers of a quarter are not zero.
  unsigned depth;

  std::string name() const {
    return formatv("{0}{1}_{2}_{3}_{4}", tile_product_prefix, to_underlying(a), to_underlying(b),
                   halves, depth);
  }

  static Product named(StringRef name) {
    SmallVector<unsigned> fields;
    for (StringRef field : split(name.drop_front(tile_product_prefix.size()), '_'))
      to_integer(field, fields.emplace_back());
    return {MatrixElement{fields[0]}, MatrixElement{fields[1]}, fields[2], fields[3]};
  }
};

unsigned bits_of(MatrixElement type) {
  return type == f64 ? 64 : type == f16 || type == bf16 ? 16 : type == i8 || type == u8 ? 8 : 32;
}

unsigned register_bits(MatrixElement type) { return std::max(bits_of(type), 32U); }

Type *sum_type(IRBuilderBase &builder, MatrixElement type) {
  if (type == i8 || type == u8 || type == i32)
    return builder.getInt32Ty();
  return type == f64 ? builder.getDoubleTy() : builder.getFloatTy();
}

void call_product(CallInst &call) {
  IRBuilder<> builder(&call);
  const auto type = constant_argument<MatrixElement>(call, 3);
  const unsigned per_register = register_bits(type) / bits_of(type);
  const Product product{type, constant_argument<MatrixElement>(call, 4),
                        constant_argument<unsigned>(call, 5) / 8,
                        divideCeil(constant_argument<unsigned>(call, 6), per_register)};
  Type *sum = sum_type(builder, type);
  Type *word = builder.getIntNTy(register_bits(type));

  SmallVector<Value *> operands;
  const auto address = [&](unsigned array, Type *element, unsigned index) {
    return builder.CreateConstInBoundsGEP1_32(element, call.getArgOperand(array), index);
  };
  const auto load = [&](unsigned array, Type *element, unsigned first, unsigned count) {
    for (unsigned index = first; index < first + count; ++index)
      operands.push_back(
          builder.CreateAlignedLoad(element, address(array, element, index), Align(1)));
  };
  load(0, sum, 0, sum_count);
  for (unsigned half = 0; half < product.halves; ++half)
    load(1, word, half * quarter_length / per_register, product.depth);
  load(2, word, 0, product.depth);

  CallInst *sums = call_library(builder, product.name(), ArrayType::get(sum, sum_count), operands);
  Function &declaration = *sums->getCalledFunction();
  declaration.setConvergent();
  declaration.setDoesNotAccessMemory();
  declaration.setDoesNotThrow();
  declaration.setWillReturn();
  for (unsigned index = 0; index < sum_count; ++index)
    builder.CreateStore(builder.CreateExtractValue(sums, index), address(0, sum, index));
  call.eraseFromParent();
}

struct Mma {
  MatrixElement a;
  MatrixElement b;
  unsigned architecture;
  /// What one instruction covers, as in `Product`.
  unsigned halves;
  unsigned depth;
  Intrinsic::ID intrinsic;
};

/// For each pair of types, the larger comes first.
constexpr Mma instructions[] = {
    {f16, f16, 80, 2, 2, Intrinsic::nvvm_mma_m16n8k16_row_col_f32_f32},
    {f16, f16, 75, 2, 1, Intrinsic::nvvm_mma_m16n8k8_row_col_f32_f32},
    {bf16, bf16, 80, 2, 2, Intrinsic::nvvm_mma_m16n8k16_row_col_bf16},
    {bf16, bf16, 80, 2, 1, Intrinsic::nvvm_mma_m16n8k8_row_col_bf16},
    {tf32, tf32, 80, 2, 2, Intrinsic::nvvm_mma_m16n8k8_row_col_tf32},
    {f64, f64, 80, 1, 1, Intrinsic::nvvm_mma_m8n8k4_row_col_f64},
    {i8, i8, 80, 2, 1, Intrinsic::nvvm_mma_m16n8k16_row_col_s8},
    {i8, i8, 75, 1, 1, Intrinsic::nvvm_mma_m8n8k16_row_col_s8},
    {i8, u8, 80, 2, 1, Intrinsic::nvvm_mma_m16n8k16_row_col_s8_u8},
    {i8, u8, 75, 1, 1, Intrinsic::nvvm_mma_m8n8k16_row_col_s8_u8},
    {u8, i8, 80, 2, 1, Intrinsic::nvvm_mma_m16n8k16_row_col_u8_s8},
    {u8, i8, 75, 1, 1, Intrinsic::nvvm_mma_m8n8k16_row_col_u8_s8},
    {u8, u8, 80, 2, 1, Intrinsic::nvvm_mma_m16n8k16_row_col_u8},
    {u8, u8, 75, 1, 1, Intrinsic::nvvm_mma_m8n8k16_row_col_u8},
};

/// The smallest of those that do it in the fewest steps. Null if there is none.
const Mma *choose_instruction(const Product &product, unsigned architecture) {
  const auto steps = [&](const Mma &mma) {
    return divideCeil(product.halves, mma.halves) * divideCeil(product.depth, mma.depth);
  };
  const Mma *chosen = nullptr;
  for (const Mma &mma : instructions)
    if (mma.a == product.a && mma.b == product.b && mma.architecture <= architecture &&
        (!chosen || steps(mma) <= steps(*chosen)))
      chosen = &mma;
  return chosen;
}

class Definition {
public:
  explicit Definition(Function &function)
      : function_(function), product_(Product::named(function.getName())),
        builder_(BasicBlock::Create(function.getContext(), "", &function)) {
    for (unsigned index = 0; index < sum_count; ++index)
      sums_[index] = function.getArg(index);
  }

  void write(unsigned architecture) {
    const Mma *mma = choose_instruction(product_, architecture);
    if (mma)
      multiply_with(*mma);
    else
      multiply_by_shuffles();
    Value *result = PoisonValue::get(function_.getReturnType());
    for (unsigned index = 0; index < sum_count; ++index)
      result = builder_.CreateInsertValue(result, sums_[index], index);
    builder_.CreateRet(result);
    function_.setLinkage(GlobalValue::InternalLinkage);
    function_.addFnAttr(mma ? Attribute::AlwaysInline : Attribute::NoInline);
  }

private:
  Value *operand(unsigned row, unsigned index, bool is_present) {
    if (is_present && index < product_.depth)
      return function_.getArg(sum_count + row * product_.depth + index);
    return builder_.getIntN(register_bits(product_.a), 0);
  }
  Value *a(unsigned half, unsigned index) { return operand(half, index, half < product_.halves); }
  Value *b(unsigned index) { return operand(product_.halves, index, true); }

  /// An instruction numbers the columns of `a` and the rows of `b` alike, so any order will do.
  void multiply_with(const Mma &mma) {
    Function *instruction = Intrinsic::getOrInsertDeclaration(function_.getParent(), mma.intrinsic);
    for (unsigned top = 0; top < product_.halves; top += mma.halves)
      for (unsigned start = 0; start < product_.depth; start += mma.depth) {
        SmallVector<Value *> operands;
        for (unsigned index = start; index < start + mma.depth; ++index)
          for (unsigned half = top; half < top + mma.halves; ++half)
            operands.push_back(a(half, index));
        for (unsigned index = start; index < start + mma.depth; ++index)
          operands.push_back(b(index));
        append_range(operands, ArrayRef(sums_).slice(2 * top, 2 * mma.halves));
        for (auto [value, parameter] : zip(operands, instruction->args()))
          value = builder_.CreateBitCast(value, parameter.getType());

        Value *result = builder_.CreateCall(instruction, operands);
        for (unsigned index = 0; index < 2 * mma.halves; ++index)
          sums_[2 * top + index] = builder_.CreateExtractValue(result, index);
      }
  }

  void multiply_by_shuffles() {
    Value *lane = builder_.CreateIntrinsic(Intrinsic::nvvm_read_ptx_sreg_laneid, {});
    Value *row_holders = builder_.CreateAnd(lane, ~(quarters - 1));
    Value *column_holders =
        builder_.CreateMul(builder_.CreateAnd(lane, quarters - 1), builder_.getInt32(2 * quarters));
    for (unsigned quarter = 0; quarter < quarters; ++quarter)
      for (unsigned index = 0; index < product_.depth; ++index) {
        Value *columns[] = {shuffle(b(index), column_holders, quarter),
                            shuffle(b(index), column_holders, quarters + quarter)};
        for (unsigned half = 0; half < product_.halves; ++half) {
          Value *row = shuffle(a(half, index), row_holders, quarter);
          for (unsigned column = 0; column < 2; ++column)
            accumulate(sums_[2 * half + column], row, columns[column]);
        }
      }
  }

  Value *shuffle(Value *word, Value *first_lane, unsigned offset) {
    Value *source = builder_.CreateAdd(first_lane, builder_.getInt32(offset));
    Value *result = nullptr;
    for (unsigned shift = 0; shift < register_bits(product_.a); shift += 32) {
      Value *part = builder_.CreateIntrinsic(
          Intrinsic::nvvm_shfl_sync_idx_i32,
          {builder_.getInt32(~0U), bits_at(word, shift, 32), source, builder_.getInt32(31)});
      part = builder_.CreateShl(builder_.CreateZExt(part, word->getType()), shift);
      result = result ? builder_.CreateOr(result, part) : part;
    }
    return result;
  }

  Value *bits_at(Value *word, unsigned shift, unsigned count) {
    return builder_.CreateTrunc(builder_.CreateLShr(word, shift), builder_.getIntNTy(count));
  }

  void accumulate(Value *&sum, Value *row, Value *column) {
    const unsigned bits = bits_of(product_.a);
    for (unsigned shift = 0; shift < register_bits(product_.a); shift += bits) {
      Value *x = widen(bits_at(row, shift, bits), product_.a);
      Value *y = widen(bits_at(column, shift, bits), product_.b);
      sum = sum->getType()->isIntegerTy() ? builder_.CreateAdd(sum, builder_.CreateMul(x, y))
                                          : builder_.CreateFMA(x, y, sum);
    }
  }

  Value *widen(Value *bits, MatrixElement type) {
    constexpr std::uint32_t tf32_bits = ~0U << 13;
    Type *sum = sum_type(builder_, type);
    if (sum->isIntegerTy())
      return builder_.CreateIntCast(bits, sum, type == i8);
    if (type == f16)
      return builder_.CreateFPExt(builder_.CreateBitCast(bits, builder_.getHalfTy()), sum);
    if (type == bf16)
      bits = builder_.CreateShl(builder_.CreateZExt(bits, builder_.getInt32Ty()), 16);
    return builder_.CreateBitCast(type == tf32 ? builder_.CreateAnd(bits, tf32_bits) : bits, sum);
  }

  Function &function_;
  Product product_;
  IRBuilder<> builder_;
  std::array<Value *, sum_count> sums_{};
};

} // namespace

void lower_tiles(Function &kernel) {
  for (CallInst *call : calls_to(Builtin::multiply_tiles, kernel))
    call_product(*call);
}

void define_tile_products(Module &module, unsigned architecture) {
  for (Function &function : module)
    if (function.getName().starts_with(tile_product_prefix) && !function.use_empty())
      Definition(function).write(architecture);
}

} // namespace scythe::nvptx
