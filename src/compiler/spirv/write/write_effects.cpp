#include "compiler/spirv/write/write_effects.hpp"

#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/spirv/write/standard_library.hpp"

#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace scythe::spirv {
namespace {

using enum spv::Op;
using spv::Id;

constexpr std::pair<Builtin, spv::BuiltIn> position_variables[] = {
    {Builtin::global_id, spv::BuiltInGlobalInvocationId},
    {Builtin::global_size, spv::BuiltInGlobalSize},
    {Builtin::local_id, spv::BuiltInLocalInvocationId},
    {Builtin::local_size, spv::BuiltInWorkgroupSize},
    {Builtin::group_id, spv::BuiltInWorkgroupId},
    {Builtin::group_count, spv::BuiltInNumWorkgroups},
};

/// In the order of `AtomicRMWInst::BinOp`.
constexpr spv::Op atomic_updates[] = {
    OpAtomicExchange, OpAtomicIAdd, OpAtomicISub, OpAtomicAnd,  OpNop,       OpAtomicOr,
    OpAtomicXor,      OpAtomicSMax, OpAtomicSMin, OpAtomicUMax, OpAtomicUMin};

Id scope_of(Body &body, const Instruction &instruction) {
  const StringRef name =
      *instruction.getContext().getSyncScopeName(*getAtomicSyncScopeID(&instruction));
  return body.module.number(name == scope_name(abi::Scope::system)   ? spv::ScopeCrossDevice
                            : name == scope_name(abi::Scope::device) ? spv::ScopeDevice
                                                                     : spv::ScopeWorkgroup);
}

Id semantics(Body &body, AtomicOrdering ordering) {
  if (!isStrongerThanMonotonic(ordering))
    return body.module.number(spv::MemorySemanticsMaskNone);
  const auto order = ordering == AtomicOrdering::Acquire   ? spv::MemorySemanticsAcquireMask
                     : ordering == AtomicOrdering::Release ? spv::MemorySemanticsReleaseMask
                     : ordering == AtomicOrdering::AcquireRelease
                         ? spv::MemorySemanticsAcquireReleaseMask
                         : spv::MemorySemanticsSequentiallyConsistentMask;
  return body.module.number(order | spv::MemorySemanticsWorkgroupMemoryMask |
                            spv::MemorySemanticsCrossWorkgroupMemoryMask);
}

void write_atomic(Body &body, const Instruction &instruction) {
  const Id scope = scope_of(body, instruction);
  const auto address = [&](const Value *pointer, const Value *value) {
    if (value->getType()->isIntegerTy(64))
      body.module.require(spv::CapabilityInt64Atomics);
    // OpenCL has no atomics on private pointers.
    const spv::StorageClass space = body.spaces.of(pointer);
    return body.address(pointer, body.type_of(value),
                        space == spv::StorageClassFunction ? spv::StorageClassGeneric : space);
  };

  if (const auto *fence = dyn_cast<FenceInst>(&instruction)) {
    body.emit(OpMemoryBarrier, {scope, semantics(body, fence->getOrdering())});
  } else if (const auto *load = dyn_cast<LoadInst>(&instruction)) {
    body.define(
        *load, OpAtomicLoad,
        {address(load->getPointerOperand(), load), scope, semantics(body, load->getOrdering())});
  } else if (const auto *store = dyn_cast<StoreInst>(&instruction)) {
    const Value *value = store->getValueOperand();
    body.emit(OpAtomicStore, {address(store->getPointerOperand(), value), scope,
                              semantics(body, store->getOrdering()), body.id(value)});
  } else if (const auto *update = dyn_cast<AtomicRMWInst>(&instruction)) {
    body.define(*update, atomic_updates[update->getOperation()],
                {address(update->getPointerOperand(), update), scope,
                 semantics(body, update->getOrdering()), body.id(update->getValOperand())});
  } else {
    const auto &exchange = cast<AtomicCmpXchgInst>(instruction);
    const Value *expected = exchange.getCompareOperand();
    const Id found = body.compute(OpAtomicCompareExchange, body.type_of(expected),
                                  {address(exchange.getPointerOperand(), expected), scope,
                                   semantics(body, exchange.getMergedOrdering()),
                                   semantics(body, exchange.getFailureOrdering()),
                                   body.id(exchange.getNewValOperand()), body.id(expected)});
    body.define(
        exchange, OpCompositeConstruct,
        {found, body.compute(OpIEqual, body.module.type(OpTypeBool), {found, body.id(expected)})});
  }
}

std::uint32_t access_mask(const Instruction &access) {
  return spv::MemoryAccessAlignedMask |
         (access.isVolatile() ? spv::MemoryAccessVolatileMask : spv::MemoryAccessMaskNone);
}

/// No more than a word's, which is all that a closure has.
std::uint32_t promised(MaybeAlign alignment) {
  return std::min<std::uint64_t>(alignment.valueOrOne().value(), 8);
}

void write_access(Body &body, const Instruction &access) {
  const Value *pointer = getLoadStorePointerOperand(&access);
  const std::uint32_t alignment = promised(getLoadStoreAlignment(&access));
  if (isa<LoadInst>(access))
    return body.define(
        access, OpLoad,
        {body.address(pointer, body.type_of(&access)), access_mask(access), alignment});
  const Value *value = access.getOperand(0);
  body.emit(OpStore, {body.address(pointer, body.module.type(value->getType())),
                      body.operand(value), access_mask(access), alignment});
}

void write_copy(Body &body, const MemCpyInst &copy) {
  const Id byte = body.module.integer_type(8);
  body.emit(OpCopyMemorySized,
            {body.address(copy.getRawDest(), byte), body.address(copy.getRawSource(), byte),
             body.id(copy.getLength()), access_mask(copy),
             std::min(promised(copy.getDestAlign()), promised(copy.getSourceAlign()))});
}

bool write_builtin(Body &body, const CallInst &call, Builtin builtin) {
  Assembler &module = body.module;
  const auto argument = [&](unsigned index) { return body.id(call.getArgOperand(index)); };
  for (const auto &[query, variable] : position_variables)
    if (query == builtin) {
      const Id all = body.compute(OpLoad, module.type(OpTypeVector, {module.integer_type(64), 3}),
                                  module.built_in_variable(variable));
      body.define(call, OpCompositeExtract, {all, constant_argument<unsigned>(call, 0)});
      return true;
    }

  const Id scope = module.number(builtin == Builtin::work_group_barrier ? spv::ScopeWorkgroup
                                                                        : spv::ScopeSubgroup);
  const auto ballot = [&](Id vote) {
    module.require(spv::CapabilityGroupNonUniformBallot);
    return body.compute(OpGroupNonUniformBallot,
                        module.type(OpTypeVector, {module.integer_type(32), 4}), {scope, vote});
  };
  switch (builtin) {
  case Builtin::work_group_barrier:
    body.emit(OpControlBarrier, {scope, scope, semantics(body, AtomicOrdering::AcquireRelease)});
    return true;
  case Builtin::sub_group_barrier:
    // A control barrier would need every lane. The active ones are in step, as a ballot insists.
    ballot(body.id(ConstantInt::getTrue(call.getContext())));
    body.emit(OpMemoryBarrier, {scope, semantics(body, AtomicOrdering::AcquireRelease)});
    return true;
  case Builtin::ballot:
    body.define(call, OpCompositeExtract, {ballot(argument(0)), 0});
    return true;
  case Builtin::shuffle:
    module.require(spv::CapabilityGroupNonUniformShuffle);
    body.define(call, OpGroupNonUniformShuffle, {scope, argument(0), argument(1)});
    return true;
  default:
    return false;
  }
}

void write_standard_call(Body &body, const CallInst &call, OpenCLLIB::Entrypoints instruction) {
  Words operands{body.module.standard_library(), instruction};
  const Id pointee =
      instruction == OpenCLLIB::Modf ? body.type_of(&call) : body.module.integer_type(32);
  for (const Value *argument : call.args())
    if (!argument->getType()->isIntegerTy(1))
      operands.push_back(argument->getType()->isPointerTy() ? body.address(argument, pointee)
                                                            : body.id(argument));
  body.define(call, OpExtInst, operands);
}

bool write_call(Body &body, const CallInst &call) {
  const Function &callee = *call.getCalledFunction();
  if (const std::optional<Builtin> builtin = builtin_of(callee))
    return write_builtin(body, call, *builtin);
  if (const auto *copy = dyn_cast<MemCpyInst>(&call)) {
    write_copy(body, *copy);
  } else if (const auto instruction = standard_instruction(call)) {
    write_standard_call(body, call, *instruction);
  } else if (!callee.isDeclaration()) {
    Words operands{body.id(callee)};
    for (const Value *argument : call.args())
      operands.push_back(body.operand(argument));
    body.define(call, OpFunctionCall, operands);
  } else {
    return false;
  }
  return true;
}

} // namespace

StringRef scope_name(abi::Scope scope) {
  return scope == abi::Scope::system ? "" : scope == abi::Scope::device ? "device" : "workgroup";
}

bool write_effects(Body &body, const Instruction &instruction) {
  if (const auto *call = dyn_cast<CallInst>(&instruction))
    return write_call(body, *call);
  if (instruction.isAtomic())
    write_atomic(body, instruction);
  else if (isa<LoadInst, StoreInst>(instruction))
    write_access(body, instruction);
  else
    return false;
  return true;
}

} // namespace scythe::spirv
