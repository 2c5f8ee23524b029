#include "compiler/spirv/legalise/pool_constants.hpp"

#include "compiler/spirv/entry.hpp"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ReplaceConstant.h>

using namespace llvm;

namespace scythe::spirv {
namespace {

class PoolWriter {
public:
  explicit PoolWriter(const DataLayout &layout) : layout_(layout) {}

  /// Adds the variable, and those that it points to, if it is new.
  std::uint64_t offset_of(GlobalVariable &variable) {
    const std::uint64_t start = alignTo(pool_.bytes.size(), layout_.getPreferredAlign(&variable));
    const auto [known, is_new] = offsets_.try_emplace(&variable, start);
    if (!is_new)
      return known->second;
    pool_.bytes.resize(
        start + std::max<std::uint64_t>(layout_.getTypeAllocSize(variable.getValueType()), 1));
    if (variable.hasInitializer())
      write(*variable.getInitializer(), start);
    return start;
  }

  ConstantPool take() { return std::move(pool_); }

private:
  void write(const APInt &bits, std::uint64_t start) {
    StoreIntToMemory(bits, reinterpret_cast<std::uint8_t *>(&pool_.bytes[start]),
                     divideCeil(bits.getBitWidth(), 8));
  }

  void write(Constant &value, std::uint64_t start) {
    Type *type = value.getType();
    if (value.isNullValue() || isa<UndefValue>(value))
      return;
    if (const auto *data = dyn_cast<ConstantDataSequential>(&value)) {
      copy(data->getRawDataValues(), pool_.bytes.begin() + start);
    } else if (type->isAggregateType() || type->isVectorTy()) {
      auto *record = dyn_cast<StructType>(type);
      for (unsigned index = 0; Constant *member = value.getAggregateElement(index); ++index)
        write(*member, start + (record ? layout_.getStructLayout(record)->getElementOffset(index)
                                       : index * layout_.getTypeAllocSize(member->getType())));
    } else if (const auto *integer = dyn_cast<ConstantInt>(&value)) {
      write(integer->getValue(), start);
    } else if (const auto *real = dyn_cast<ConstantFP>(&value)) {
      write(real->getValue().bitcastToAPInt(), start);
    } else {
      write_address(value, start);
    }
  }

  void write_address(Constant &address, std::uint64_t start) {
    GlobalValue *target = nullptr;
    APInt offset;
    if (IsConstantOffsetFromGlobal(&address, target, offset, layout_)) {
      write(offset + offset_of(cast<GlobalVariable>(*target->getAliaseeObject())), start);
      pool_.relocations.push_back(start);
      return;
    }
    const auto *number = dyn_cast_or_null<ConstantInt>(ConstantFoldCastOperand(
        Instruction::PtrToInt, &address, Type::getInt64Ty(address.getContext()), layout_));
    if (!number)
      reportFatalInternalError("a constant's value is neither a number nor an address");
    write(number->getValue(), start);
  }

  const DataLayout &layout_;
  ConstantPool pool_;
  DenseMap<const GlobalVariable *, std::uint64_t> offsets_;
};

void find_computed(Constant &constant, SetVector<Constant *> &found) {
  if (isa<GlobalVariable, ConstantExpr>(constant))
    found.insert(&constant);
  if (!isa<GlobalValue>(constant))
    for (Value *operand : constant.operand_values())
      find_computed(*cast<Constant>(operand), found);
}

void expand_expressions(Module &module) {
  SetVector<Constant *> found;
  for (Function &function : module)
    for (Instruction &instruction : instructions(function))
      for (Value *operand : instruction.operand_values())
        if (auto *constant = dyn_cast<Constant>(operand))
          find_computed(*constant, found);
  SmallVector<Constant *> variables, expressions;
  for (Constant *constant : found)
    (isa<ConstantExpr>(constant) ? expressions : variables).push_back(constant);
  convertUsersOfConstantsToInstructions(expressions, nullptr, false, /*IncludeSelf=*/true);
  convertUsersOfConstantsToInstructions(variables, nullptr, false);
}

} // namespace

ConstantPool pool_constants(Module &module) {
  expand_expressions(module);
  PoolWriter writer(module.getDataLayout());
  for (Function &function : module) {
    MapVector<GlobalVariable *, SmallVector<Use *>> uses;
    for (Instruction &instruction : instructions(function))
      for (Use &operand : instruction.operands())
        if (auto *variable = dyn_cast<GlobalVariable>(operand))
          uses[variable].push_back(&operand);
    if (uses.empty())
      continue;

    IRBuilder<> builder(&*function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    Value *pool = read_word(builder, abi::spirv_constants);
    for (const auto &[variable, its_uses] : uses) {
      Value *address =
          builder.CreateInBoundsPtrAdd(pool, builder.getInt64(writer.offset_of(*variable)));
      for (Use *use : its_uses)
        use->set(address);
    }
  }
  return writer.take();
}

} // namespace scythe::spirv
