// Builtins carry every scalar type as the low bits of an i64. These work on vectors of them too.
#pragma once

#include <scythe/abi/builtins.hpp>

#include <llvm/IR/IRBuilder.h>

namespace scythe {

inline bool is_floating(abi::Scalar type) {
  return type == abi::Scalar::f32 || type == abi::Scalar::f64;
}

inline bool is_signed(abi::Scalar type) {
  return type == abi::Scalar::i32 || type == abi::Scalar::i64;
}

inline unsigned bits_of(abi::Scalar type) {
  return type == abi::Scalar::i32 || type == abi::Scalar::u32 || type == abi::Scalar::f32 ? 32 : 64;
}

inline llvm::Value *from_bits(llvm::IRBuilderBase &builder, llvm::Value *bits, abi::Scalar type) {
  llvm::Value *narrow =
      builder.CreateTrunc(bits, bits->getType()->getWithNewBitWidth(bits_of(type)));
  if (!is_floating(type))
    return narrow;
  llvm::Type *real = type == abi::Scalar::f32 ? builder.getFloatTy() : builder.getDoubleTy();
  return builder.CreateBitCast(narrow, narrow->getType()->getWithNewType(real));
}

inline llvm::Value *to_bits(llvm::IRBuilderBase &builder, llvm::Value *value) {
  llvm::Type *type = value->getType();
  llvm::Type *integer = type->getWithNewType(builder.getIntNTy(type->getScalarSizeInBits()));
  return builder.CreateZExt(builder.CreateBitCast(value, integer), integer->getWithNewBitWidth(64));
}

} // namespace scythe
