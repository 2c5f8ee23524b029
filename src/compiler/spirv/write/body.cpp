#include "compiler/spirv/write/body.hpp"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>

using namespace llvm;

namespace scythe::spirv {

bool Body::is_alias(const Value &value) {
  return isa<FreezeInst, BitCastInst, ZExtInst, TruncInst>(value) &&
         type_of(&value) == type_of(cast<Instruction>(value).getOperand(0));
}

spv::Id Body::id(const Value *value) {
  while (is_alias(*value))
    value = cast<Instruction>(value)->getOperand(0);
  if (const spv::Id known = ids_.lookup(value))
    return known;
  const auto *constant = dyn_cast<Constant>(value);
  const bool is_null = isa<ConstantPointerNull>(value);
  const spv::Id made = is_null    ? module.null(type_of(value))
                       : constant ? module.constant(*constant)
                                  : module.new_id();
  return ids_[value] = made;
}

spv::Id Body::id(const Function &callee) {
  spv::Id &known = callees_[&callee];
  return known != 0 ? known : known = module.new_id();
}

spv::Id Body::type_of(const Value *value) {
  return value->getType()->isPointerTy() ? module.pointer_type(spaces.of(value))
                                         : module.type(value->getType());
}

bool Body::needs_cast(const Value *value, spv::StorageClass space) const {
  return value->getType()->isPointerTy() && !isa<ConstantData>(value) && spaces.of(value) != space;
}

spv::Id Body::operand(const Value *value, spv::StorageClass space) {
  if (needs_cast(value, space))
    return compute(spv::OpPtrCastToGeneric, module.pointer_type(space), id(value));
  const bool is_null = value->getType()->isPointerTy() && isa<ConstantData>(value);
  return is_null ? module.null(module.pointer_type(space)) : id(value);
}

spv::Id Body::address(const Value *pointer, spv::Id pointee, spv::StorageClass space) {
  const spv::Id bytes = operand(pointer, space);
  return pointee == module.integer_type(8)
             ? bytes
             : compute(spv::OpBitcast, module.pointer_type(space, pointee), bytes);
}

spv::Id Body::compute(spv::Op opcode, spv::Id type, Operands operands, spv::Id result) {
  SmallVector<std::uint32_t, 8> all{type, result != 0 ? result : module.new_id()};
  append_range(all, operands);
  emit(opcode, all);
  return all[1];
}

} // namespace scythe::spirv
