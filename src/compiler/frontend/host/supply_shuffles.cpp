#include "compiler/frontend/host/supply_shuffles.hpp"

#include "compiler/frontend/names.hpp"
#include "compiler/kernel_ir/builtins.hpp"

#include <scythe/abi/builtins.hpp>

#include <llvm/ADT/StringSwitch.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace scythe::frontend {
namespace {

using Mode = abi::WarpShuffle;

/// The sub-group is an empty class, and so is no parameter.
enum Parameter : unsigned { mask, value, operand, width };

std::optional<Mode> mode_of(const Function &function) {
  // Demangling every name would be slow.
  if (!function.getName().contains("12experimental"))
    return std::nullopt;
  const std::string plain = plain_name(function.getName());
  StringRef name = plain;
  if (!name.consume_front("dpct::experimental::") &&
      !name.consume_front("syclcompat::experimental::"))
    return std::nullopt;
  return StringSwitch<std::optional<Mode>>(name)
      .Case("select_from_sub_group", Mode::index)
      .Case("shift_sub_group_right", Mode::up)
      .Case("shift_sub_group_left", Mode::down)
      .Case("permute_sub_group_by_xor", Mode::butterfly)
      .Default(std::nullopt);
}

bool is_throwing_shuffle(const Function &function) {
  Type *type = function.getReturnType(), *word = Type::getInt32Ty(function.getContext());
  return !function.isDeclaration() && type->isSingleValueType() &&
         function.getDataLayout().getTypeSizeInBits(type) <= 64 &&
         function.getFunctionType() == FunctionType::get(type, {word, type, word, word}, false) &&
         none_of(instructions(function), IsaPred<ReturnInst>);
}

/// As in CUDA, a lane reads from itself if its source lies outside its segment.
Value *source_lane(IRBuilder<> &builder, Mode mode, Value *distance, Value *segment) {
  Value *lane = call_builtin(builder, Builtin::lane_id, builder.getInt32Ty(), {});
  Value *size = call_builtin(builder, Builtin::sub_group_size, builder.getInt32Ty(), {});
  Value *last_place = builder.CreateSub(
      builder.CreateBinaryIntrinsic(Intrinsic::umin, segment, size), builder.getInt32(1));
  Value *place = builder.CreateAnd(lane, last_place);
  const auto if_at_most = [&](Value *left, Value *right, Value *source) {
    return builder.CreateSelect(builder.CreateICmpULE(left, right), source, lane);
  };
  switch (mode) {
  case Mode::index: {
    Value *first = builder.CreateSub(lane, place);
    return builder.CreateAdd(first, builder.CreateAnd(distance, last_place));
  }
  case Mode::up:
    return if_at_most(distance, place, builder.CreateSub(lane, distance));
  case Mode::down: {
    Value *ahead = builder.CreateSub(last_place, place);
    return if_at_most(distance, ahead, builder.CreateAdd(lane, distance));
  }
  case Mode::butterfly: {
    Value *partner = builder.CreateXor(lane, distance);
    return if_at_most(partner, builder.CreateOr(lane, last_place), partner);
  }
  }
  llvm_unreachable("no such shuffle");
}

void write_body(Function &function, Mode mode) {
  const GlobalValue::LinkageTypes linkage = function.getLinkage();
  function.deleteBody();
  function.setLinkage(linkage);
  IRBuilder<> builder(BasicBlock::Create(function.getContext(), "", &function));
  Value *source = builder.CreateAnd(
      source_lane(builder, mode, function.getArg(operand), function.getArg(width)), 31);

  Type *type = function.getReturnType();
  const unsigned size = function.getDataLayout().getTypeSizeInBits(type);
  Value *bits = builder.CreateBitOrPointerCast(function.getArg(value), builder.getIntNTy(size));
  bits = builder.CreateZExt(bits, builder.getInt64Ty());
  Value *moved = builder.getInt64(0);
  for (unsigned shift = 0; shift < size; shift += 32) {
    Value *word = call_builtin(builder, Builtin::meet, builder.getInt32Ty(),
                               {function.getArg(mask),
                                builder.CreateAnd(builder.CreateLShr(bits, shift), ~0U), source,
                                builder.getInt32(static_cast<unsigned>(abi::Meeting::shuffle)),
                                builder.getInt32(static_cast<unsigned>(abi::Scalar::u32))});
    moved = builder.CreateOr(
        builder.CreateShl(builder.CreateZExt(word, builder.getInt64Ty()), shift), moved);
  }
  builder.CreateRet(
      builder.CreateBitOrPointerCast(builder.CreateTrunc(moved, builder.getIntNTy(size)), type));
}

} // namespace

void supply_shuffles(Module &host) {
  for (Function &function : host)
    if (const std::optional<Mode> mode = mode_of(function); mode && is_throwing_shuffle(function))
      write_body(function, *mode);
}

} // namespace scythe::frontend
