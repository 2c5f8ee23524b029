#include "compiler/spirv/write/assembler.hpp"

#include "compiler/spirv/legalise/rewrite.hpp"

#include <scythe/abi/spirv_image.hpp>

#include <cstring>

using namespace llvm;

namespace scythe::spirv {
namespace {

constexpr std::size_t max_instruction_words = 0xffff;

} // namespace

void append(Words &section, spv::Op opcode, Operands operands) {
  if (operands.size() >= max_instruction_words)
    refuse("an instruction of 65535 operands");
  section.push_back((operands.size() + 1) << spv::WordCountShift | opcode);
  append_range(section, operands);
}

void append(Words &operands, StringRef text) {
  const std::size_t start = operands.size();
  operands.resize(start + text.size() / 4 + 1);
  std::memcpy(&operands[start], text.data(), text.size());
}

void Assembler::name(spv::Id target, StringRef text) {
  Words operands{target};
  append(operands, text);
  append(names_, spv::OpName, operands);
}

void Assembler::decorate(spv::Id target, spv::Decoration decoration, std::uint32_t value) {
  append(decorations_, spv::OpDecorate, {target, decoration, value});
}

spv::Id Assembler::intern(spv::Op opcode, spv::Id type, Operands operands) {
  Words key{opcode, type};
  append_range(key, operands);
  const auto [found, is_new] = declared_.try_emplace(std::move(key), bound_);
  if (is_new) {
    Words all = type != 0 ? Words{type, new_id()} : Words{new_id()};
    append_range(all, operands);
    append(declarations_, opcode, all);
  }
  return found->second;
}

spv::Id Assembler::type(spv::Op opcode, Operands operands) { return intern(opcode, 0, operands); }

spv::Id Assembler::integer_type(unsigned bits) {
  if (bits > 64)
    return array_type(integer_type(64), bits / 64);
  if (bits < 32)
    require(bits == 8 ? spv::CapabilityInt8 : spv::CapabilityInt16);
  return type(spv::OpTypeInt, {bits, 0});
}

spv::Id Assembler::array_type(spv::Id element, std::uint64_t count) {
  return count == 0 ? type(spv::OpTypeStruct) : type(spv::OpTypeArray, {element, number(count)});
}

spv::Id Assembler::pointer_type(spv::StorageClass space, spv::Id pointee) {
  if (space == spv::StorageClassGeneric)
    require(spv::CapabilityGenericPointer);
  return type(spv::OpTypePointer, {space, pointee});
}

spv::Id Assembler::type(const Type *of) {
  if (const spv::Id known = types_.lookup(of))
    return known;
  const auto declare = [&] {
    const unsigned bits = of->getScalarSizeInBits();
    if (of->isVoidTy())
      return type(spv::OpTypeVoid);
    if (of->isIntegerTy(1))
      return type(spv::OpTypeBool);
    if (of->isIntegerTy() || of->is16bitFPTy())
      return integer_type(carrier_bits(bits));
    if (of->isDoubleTy())
      require(spv::CapabilityFloat64);
    if (of->isFloatTy() || of->isDoubleTy())
      return type(spv::OpTypeFloat, bits);
    if (of->isPointerTy())
      return pointer_type(spv::StorageClassGeneric);
    if (const auto *vector = dyn_cast<FixedVectorType>(of))
      return array_type(type(vector->getElementType()), vector->getNumElements());
    if (of->isArrayTy())
      return array_type(type(of->getArrayElementType()), of->getArrayNumElements());
    if (!of->isStructTy() && !of->isFunctionTy())
      refuse(*of);
    Words members;
    for (const Type *member : of->subtypes())
      members.push_back(type(member));
    return type(of->isStructTy() ? spv::OpTypeStruct : spv::OpTypeFunction, members);
  };
  const spv::Id declared = declare();
  return types_[of] = declared;
}

spv::Id Assembler::bits(const APInt &value, spv::Id type) {
  const APInt carried = value.zext(std::max(carrier_bits(value.getBitWidth()), 32U));
  const bool has_limbs = carried.getBitWidth() > 64;
  Words parts;
  for (unsigned start = 0; start < carried.getBitWidth(); start += has_limbs ? 64 : 32)
    parts.push_back(has_limbs ? bits(carried.extractBits(64, start), integer_type(64))
                              : carried.extractBitsAsZExtValue(32, start));
  return intern(has_limbs ? spv::OpConstantComposite : spv::OpConstant, type, parts);
}

spv::Id Assembler::constant(const Constant &value) {
  const Type *of = value.getType();
  const spv::Id its_type = type(of);
  const bool is_zero = value.isNullValue() || isa<UndefValue>(value);
  if (of->isIntegerTy(1))
    return intern(is_zero ? spv::OpConstantFalse : spv::OpConstantTrue, its_type, {});
  if (isa<ConstantExpr, GlobalValue>(value))
    refuse(value);
  if (of->isIntegerTy() || of->isFloatingPointTy())
    return bits(is_zero             ? APInt::getZero(of->getScalarSizeInBits())
                : of->isIntegerTy() ? cast<ConstantInt>(value).getValue()
                                    : cast<ConstantFP>(value).getValue().bitcastToAPInt(),
                its_type);
  if (is_zero)
    return null(its_type);
  Words members;
  while (const Constant *member = value.getAggregateElement(members.size()))
    members.push_back(constant(*member));
  return intern(spv::OpConstantComposite, its_type, members);
}

spv::Id Assembler::built_in_variable(spv::BuiltIn which) {
  spv::Id &variable = built_ins_[which];
  if (variable == 0) {
    const spv::Id pointer =
        pointer_type(spv::StorageClassInput, type(spv::OpTypeVector, {integer_type(64), 3}));
    variable = new_id();
    append(declarations_, spv::OpVariable, {pointer, variable, spv::StorageClassInput});
    decorate(variable, spv::DecorationBuiltIn, which);
    append(decorations_, spv::OpDecorate, {variable, spv::DecorationConstant});
  }
  return variable;
}

Words Assembler::finish(std::uint32_t version, spv::Id entry, ArrayRef<Words> modes,
                        const Words &functions) const {
  Words module{spv::MagicNumber, version, /*generator=*/0, bound_, 0};
  for (const spv::Capability capability : capabilities_)
    append(module, spv::OpCapability, Words{capability});
  Words operands{standard_library_};
  append(operands, "OpenCL.std");
  append(module, spv::OpExtInstImport, operands);
  append(module, spv::OpMemoryModel, {spv::AddressingModelPhysical64, spv::MemoryModelOpenCL});

  operands = {spv::ExecutionModelKernel, entry};
  append(operands, abi::spirv_entry_name);
  append_range(operands, make_second_range(built_ins_));
  append(module, spv::OpEntryPoint, operands);
  for (const Words &mode : modes) {
    operands = {entry};
    append_range(operands, mode);
    append(module, spv::OpExecutionMode, operands);
  }
  // For OpenCL C, Intel's CPU driver would look for atomics that take no generic pointer.
  append(module, spv::OpSource, {spv::SourceLanguageOpenCL_CPP, 100000});
  for (const Words *section : {&names_, &decorations_, &declarations_, &functions})
    append_range(module, *section);
  return module;
}

} // namespace scythe::spirv
