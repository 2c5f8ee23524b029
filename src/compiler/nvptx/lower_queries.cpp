#include "compiler/nvptx/lower_queries.hpp"

#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/nvptx/narrow_to_bfloat16.hpp"
#include "compiler/nvptx/target.hpp"

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace scythe::nvptx {
namespace {

constexpr unsigned warp_size = 32;
constexpr std::uint64_t local_memory_alignment = 128;

class Queries {
public:
  explicit Queries(Entry &entry) : entry_(entry), builder_(entry.function->getContext()) {
    lay_out_group_memory();
  }

  /// Null for a query that must wait.
  Value *answer(CallInst &call, Builtin query) {
    builder_.SetInsertPoint(&call);
    const auto argument = [&] { return constant_argument<unsigned>(call, 0); };
    const bool is_range = entry_.info.kind == abi::KernelKind::range;
    switch (query) {
    case Builtin::global_id:
      return is_range ? nullptr : global_id(argument());
    case Builtin::global_size:
      return is_range ? entry_.word(abi::ptx_global_size + argument())
                      : multiply(read("nctaid", argument()), local_size(argument()));
    case Builtin::global_offset:
      return entry_.word(abi::ptx_global_offset + argument());
    case Builtin::local_id:
      return read("tid", argument());
    case Builtin::local_size:
      return local_size(argument());
    case Builtin::group_id:
      return read("ctaid", argument());
    case Builtin::group_count:
      return read("nctaid", argument());
    case Builtin::sub_group_size:
      return builder_.getInt32(warp_size);
    case Builtin::sub_group_id:
      return builder_.CreateUDiv(local_linear_id(), builder_.getInt32(warp_size));
    case Builtin::lane_id:
      if (entry_.info.dimensions == 1)
        return builder_.CreateURem(local_linear_id(), builder_.getInt32(warp_size));
      return builder_.CreateIntrinsic(Intrinsic::nvvm_read_ptx_sreg_laneid, {});
    case Builtin::local_memory:
      return shared_memory_at(entry_.static_local_bytes);
    case Builtin::group_memory:
      return shared_memory_at(offsets_.lookup(call.getArgOperand(0)));
    case Builtin::device_global:
      return builder_.CreateAddrSpaceCast(entry_.global_address(argument()), call.getType());
    case Builtin::dot_bytes:
      return dot_bytes(call);
    case Builtin::permute_bytes:
      return builder_.CreateIntrinsic(Intrinsic::nvvm_prmt, SmallVector<Value *>(call.args()));
    case Builtin::float_to_bfloat16:
      return narrow_to_bfloat16(builder_, call.getArgOperand(0));
    default:
      llvm_unreachable("not a query");
    }
  }

private:
  void lay_out_group_memory() {
    std::uint64_t end = 0;
    for (CallInst *call : calls_to(Builtin::group_memory, *entry_.function)) {
      const std::uint64_t start = alignTo(end, constant_argument<std::uint64_t>(*call, 2));
      if (offsets_.try_emplace(call->getArgOperand(0), start).second)
        end = start + constant_argument<std::uint64_t>(*call, 1);
    }
    entry_.static_local_bytes = alignTo(end, local_memory_alignment);
  }

  Value *shared_memory_at(std::uint64_t offset) {
    constexpr StringLiteral name = "__scythe_shared_memory";
    Module &module = *entry_.function->getParent();
    GlobalVariable *memory = module.getGlobalVariable(name);
    if (!memory) {
      memory = new GlobalVariable(module, ArrayType::get(builder_.getInt8Ty(), 0), false,
                                  GlobalValue::ExternalLinkage, nullptr, name, nullptr,
                                  GlobalValue::NotThreadLocal, shared_space);
      memory->setAlignment(Align(local_memory_alignment));
    }
    return builder_.CreateAddrSpaceCast(builder_.CreatePtrAdd(memory, builder_.getInt64(offset)),
                                        builder_.getPtrTy());
  }

  Value *dot_bytes(CallInst &call) {
    constexpr Intrinsic::ID by_signs[2][2] = {
        {Intrinsic::nvvm_idp4a_u_u, Intrinsic::nvvm_idp4a_u_s},
        {Intrinsic::nvvm_idp4a_s_u, Intrinsic::nvvm_idp4a_s_s}};
    return builder_.CreateIntrinsic(
        by_signs[constant_argument<unsigned>(call, 3)][constant_argument<unsigned>(call, 4)],
        {call.getArgOperand(0), call.getArgOperand(1), call.getArgOperand(2)});
  }

  Value *read(StringRef name, unsigned axis) { return read_register(builder_, name, axis); }
  Value *multiply(Value *a, Value *b) { return builder_.CreateMul(a, b, "", true, true); }
  Value *add(Value *a, Value *b) { return builder_.CreateAdd(a, b, "", true, true); }

  Value *local_size(unsigned axis) {
    const unsigned required = entry_.info.work_group_size[axis];
    return required ? builder_.getInt64(required) : read("ntid", axis);
  }

  Value *global_id(unsigned axis) {
    return add(multiply(read("ctaid", axis), local_size(axis)), read("tid", axis));
  }

  Value *local_linear_id() {
    Value *id = builder_.getInt64(0);
    for (unsigned axis = entry_.info.dimensions; axis-- > 0;)
      id = add(multiply(id, local_size(axis)), read("tid", axis));
    return builder_.CreateTrunc(id, builder_.getInt32Ty());
  }

  Entry &entry_;
  IRBuilder<> builder_;
  DenseMap<const Value *, std::uint64_t> offsets_;
};

} // namespace

Value *read_register(IRBuilderBase &builder, StringRef name, unsigned axis) {
  const std::string intrinsic =
      ("llvm.nvvm.read.ptx.sreg." + name + "." + Twine("xyz"[axis])).str();
  return builder.CreateZExt(builder.CreateIntrinsic(Intrinsic::lookupIntrinsicID(intrinsic), {}),
                            builder.getInt64Ty());
}

void lower_queries(Entry &entry) {
  Queries queries(entry);
  for (Instruction &instruction : make_early_inc_range(instructions(*entry.function))) {
    const std::optional<Builtin> builtin = called_builtin(instruction);
    if (!builtin || class_of(*builtin) != BuiltinClass::query)
      continue;
    if (Value *answer = queries.answer(cast<CallInst>(instruction), *builtin)) {
      instruction.replaceAllUsesWith(answer);
      instruction.eraseFromParent();
    }
  }
}

} // namespace scythe::nvptx
