#include "compiler/spirv/write/write_module.hpp"

#include "compiler/spirv/write/write_arithmetic.hpp"
#include "compiler/spirv/write/write_effects.hpp"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/Instructions.h>

using namespace llvm;

namespace scythe::spirv {
namespace {

using enum spv::Op;
using spv::Id;

constexpr std::uint32_t version_1_0 = 0x10000;
constexpr std::uint32_t version_1_3 = 0x10300;

class FunctionWriter {
public:
  FunctionWriter(Body &body, const Function &function)
      : body_(body), module_(body.module), function_(function) {}

  void write(bool is_entry) {
    if (is_entry)
      begin_entry();
    else
      begin_function();
    for (const BasicBlock *block : ReversePostOrderTraversal(&function_)) {
      body_.emit(OpLabel, body_.id(block));
      if (block->isEntryBlock())
        declare_variables();
      for (const Instruction &instruction : *block)
        write(instruction);
    }
    body_.emit(OpFunctionEnd, {});
  }

private:
  void begin(Id type) {
    body_.compute(OpFunction, module_.type(function_.getReturnType()),
                  {spv::FunctionControlMaskNone, type}, body_.id(function_));
  }

  void begin_function() {
    begin(module_.type(function_.getFunctionType()));
    for (const Argument &parameter : function_.args())
      body_.define(parameter, OpFunctionParameter, {});
  }

  /// A driver aligns local memory as the parameter's type needs.
  void begin_entry() {
    module_.require(spv::CapabilityVector16);
    const Id block = module_.pointer_type(
        spv::StorageClassFunction,
        module_.type(OpTypeStruct, module_.type(function_.getParamByValType(0))));
    const Id local = module_.pointer_type(
        spv::StorageClassWorkgroup,
        module_.type(OpTypeVector, {module_.integer_type(64), abi::spirv_alignment / 8}));
    begin(module_.type(OpTypeFunction, {module_.type(OpTypeVoid), block, local}));
    for (const auto [parameter, type] : zip(function_.args(), std::array{block, local}))
      typed_.emplace_back(&parameter, body_.compute(OpFunctionParameter, type, {}));
    module_.decorate(typed_[0].second, spv::DecorationFuncParamAttr,
                     spv::FunctionParameterAttributeByVal);
  }

  void declare_variables() {
    for (const Instruction &instruction : function_.getEntryBlock()) {
      const auto *variable = dyn_cast<AllocaInst>(&instruction);
      if (!variable)
        continue;
      const std::uint64_t unit = std::min<std::uint64_t>(variable->getAlign().value(), 8);
      const std::uint64_t bytes = *variable->getAllocationSize(function_.getDataLayout());
      const Id array = module_.array_type(module_.integer_type(8 * unit),
                                          std::max<std::uint64_t>(divideCeil(bytes, unit), 1));
      typed_.emplace_back(variable,
                          body_.compute(OpVariable,
                                        module_.pointer_type(spv::StorageClassFunction, array),
                                        Words{spv::StorageClassFunction}));
      module_.decorate(typed_.back().second, spv::DecorationAlignment,
                       variable->getAlign().value());
    }
    for (const auto &[pointer, typed] : typed_)
      body_.define(*pointer, OpBitcast, typed);
  }

  /// What a phi takes from `source`. If that needs a cast, the source makes it before it branches.
  Id incoming(const PHINode &phi, const BasicBlock *source) {
    const Value *value = phi.getIncomingValueForBlock(source);
    const spv::StorageClass space = body_.spaces.of(&phi);
    if (!body_.needs_cast(value, space))
      return body_.operand(value, space);
    Id &cast = casts_[{&phi, source}];
    return cast != 0 ? cast : cast = module_.new_id();
  }

  void write_phi(const PHINode &phi) {
    Words operands;
    SmallPtrSet<const BasicBlock *, 4> seen;
    for (const BasicBlock *source : phi.blocks())
      if (seen.insert(source).second)
        operands.insert(operands.end(), {incoming(phi, source), body_.id(source)});
    body_.define(phi, OpPhi, operands);
  }

  void write_branch(const BranchInst &branch) {
    const BasicBlock *source = branch.getParent();
    const bool has_choice = !source->getUniqueSuccessor();
    Words operands;
    if (has_choice)
      operands.push_back(body_.id(branch.getCondition()));
    for (unsigned index = 0; index < (has_choice ? 2 : 1); ++index) {
      const BasicBlock *target = branch.getSuccessor(index);
      operands.push_back(body_.id(target));
      for (const PHINode &phi : target->phis())
        if (const Value *value = phi.getIncomingValueForBlock(source);
            body_.needs_cast(value, body_.spaces.of(&phi)))
          body_.compute(OpPtrCastToGeneric, body_.type_of(&phi), body_.id(value),
                        incoming(phi, source));
    }
    body_.emit(has_choice ? OpBranchConditional : OpBranch, operands);
  }

  void write(const Instruction &instruction) {
    const auto *end = dyn_cast<ReturnInst>(&instruction);
    if ((isa<AllocaInst>(instruction) && instruction.getParent()->isEntryBlock()) ||
        body_.is_alias(instruction))
      return;
    if (const auto *phi = dyn_cast<PHINode>(&instruction))
      write_phi(*phi);
    else if (const auto *branch = dyn_cast<BranchInst>(&instruction))
      write_branch(*branch);
    else if (end && end->getReturnValue())
      body_.emit(OpReturnValue, body_.operand(end->getReturnValue()));
    else if (end || isa<UnreachableInst>(instruction))
      body_.emit(end ? OpReturn : OpUnreachable, {});
    else if (!write_effects(body_, instruction) && !write_arithmetic(body_, instruction))
      refuse(instruction);
  }

  Body &body_;
  Assembler &module_;
  const Function &function_;
  /// Pointers that begin with a type other than bytes.
  SmallVector<std::pair<const Value *, Id>> typed_;
  DenseMap<std::pair<const PHINode *, const BasicBlock *>, Id> casts_;
};

std::vector<Words> execution_modes(const Entry &entry, Assembler &module) {
  std::vector<Words> modes{{spv::ExecutionModeContractionOff}};
  const auto [x, y, z] = entry.info.work_group_size;
  const std::uint32_t rows = std::max(y, 1U), planes = std::max(z, 1U);
  if (x != 0 && entry.info.kind == abi::KernelKind::nd_range)
    modes.push_back(entry.module.flags & abi::spirv_flat_groups
                        ? Words{spv::ExecutionModeLocalSize, x * rows * planes, 1, 1}
                        : Words{spv::ExecutionModeLocalSize, x, rows, planes});
  if (entry.module.sub_group_size != 0) {
    module.require(spv::CapabilitySubgroupDispatch);
    modes.push_back({spv::ExecutionModeSubgroupSize, entry.module.sub_group_size});
  }
  return modes;
}

} // namespace

Words write_module(Entry &entry) {
  Assembler module;
  Callees callees;
  const Id entry_id = callees[entry.function] = module.new_id();
  Words code;
  for (std::size_t next = 0; next < callees.size(); ++next) {
    const Function &function = *callees.begin()[next].first;
    if (next != 0)
      module.name(callees.lookup(&function), "function_" + std::to_string(next));
    Body body(module, callees, code, function, next == 0);
    FunctionWriter(body, function).write(next == 0);
  }

  if (module.has(spv::CapabilityFloat64))
    entry.module.flags |= abi::spirv_needs_fp64;
  if (module.has(spv::CapabilityInt64Atomics))
    entry.module.flags |= abi::spirv_needs_atomic64;
  const std::vector<Words> modes = execution_modes(entry, module);
  return module.finish(entry.module.sub_group_size != 0 ? version_1_3 : version_1_0, entry_id,
                       modes, code);
}

} // namespace scythe::spirv
