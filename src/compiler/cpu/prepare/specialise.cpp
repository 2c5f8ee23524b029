#include "compiler/cpu/prepare/specialise.hpp"

#include "compiler/cpu/launch_context.hpp"
#include "compiler/cpu/prepare/raise.hpp"
#include "compiler/kernel_ir/builtins.hpp"

#include <scythe/abi/builtins.hpp>
#include <scythe/abi/cpu_image.hpp>

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

constexpr std::uint64_t int_limit = std::uint64_t{1} << 31;

void describe_constant(Argument &pointer, std::uint64_t size, std::uint64_t alignment) {
  AttrBuilder facts(pointer.getContext());
  facts.addAttribute(Attribute::NoAlias).addAttribute(Attribute::ReadOnly);
  facts.addDereferenceableAttr(size).addAlignmentAttr(alignment);
  pointer.addAttrs(facts);
}

class Position {
public:
  Position(Function &body, const KernelInfo &info, Variant variant)
      : body_(body), info_(info), variant_(variant),
        builder_(&*body.getEntryBlock().getFirstNonPHIOrDbgOrAlloca()),
        context_(builder_, input(body, Input::context), variant.lane_axis) {
    builder_.SetCurrentDebugLocation({});
  }

  void limit_inputs() {
    limit(input(body_, Input::lane), variant_.width);
    limit(input(body_, Input::sub_group), abi::max_work_group_size);
    const std::uint64_t items =
        (variant_.joins_groups ? max_joined_groups : 1) * std::uint64_t{abi::max_work_group_size};
    limit(input(body_, Input::joined_row), items + 1);
    for (unsigned axis = 0; axis < 3; ++axis) {
      if (info_.kind != abi::KernelKind::range)
        limit(input(body_, Input::local_x, axis), items);
      if (is_rows()) {
        limit(input(body_, Input::group_x, axis), int_limit);
        limit(input(body_, Input::global_x, axis), int_limit);
      }
    }
  }

  Value *answer(Builtin query, const CallInst &call) {
    const unsigned index = call.arg_empty() ? 0 : constant_argument<unsigned>(call, 0);
    const unsigned axis = turned(index, variant_.lane_axis);
    switch (query) {
    case Builtin::global_id:
      return global_id(axis);
    case Builtin::global_size:
      return size(context_.global_size(axis), axis);
    case Builtin::global_offset:
      return is_rows() ? static_cast<Value *>(builder_.getInt64(0)) : context_.offset(axis);
    case Builtin::local_id:
      return local_id(axis);
    case Builtin::local_size:
      return local_size(axis);
    case Builtin::group_id:
      return input(body_, Input::group_x, axis);
    case Builtin::group_count:
      return is_rows() ? LaunchContext::limited(context_.group_count(axis), int_limit)
                       : context_.group_count(axis);
    case Builtin::sub_group_size:
      return builder_.getInt32(variant_.width);
    case Builtin::sub_group_id:
      return input(body_, Input::sub_group);
    case Builtin::lane_id:
      return input(body_, Input::lane);
    case Builtin::local_memory:
      return input(body_, Input::local_memory);
    case Builtin::device_global:
      return builder_.CreateLoad(
          builder_.getPtrTy(),
          builder_.CreateConstInBoundsGEP1_64(builder_.getPtrTy(), context_.globals(), index));
    default:
      reportFatalInternalError(name_of(query) + " has no answer on the CPU");
    }
  }

private:
  bool is_rows() const { return variant_.layout == Layout::rows; }

  static void limit(Argument *argument, std::uint64_t end) {
    const unsigned bits = argument->getType()->getIntegerBitWidth();
    argument->addAttr(Attribute::get(argument->getContext(), Attribute::Range,
                                     ConstantRange(APInt(bits, 0), APInt(bits, end))));
  }

  /// A mask that changes nothing tells the analyses that a row is a multiple of the width.
  Value *size(LoadInst *size, unsigned axis) {
    if (!is_rows())
      return size;
    if (!size->hasMetadata(LLVMContext::MD_range))
      LaunchContext::limited(size, int_limit);
    const bool has_whole_vectors = axis == 0 && info_.kind == abi::KernelKind::nd_range;
    return has_whole_vectors ? builder_.CreateAnd(size, -std::uint64_t{variant_.width}) : size;
  }

  Value *local_size(unsigned axis) {
    if (info_.kind == abi::KernelKind::range && axis > 0)
      return builder_.getInt64(1);
    if (info_.kind != abi::KernelKind::range && info_.work_group_size[axis] != 0)
      return builder_.getInt64(info_.work_group_size[axis]);
    if (info_.kind == abi::KernelKind::range)
      return context_.local_size(axis);
    return size(context_.nd_range_local_size(axis), axis);
  }

  Value *local_id(unsigned axis) {
    if (is_rows() || info_.dimensions == 1 || info_.kind == abi::KernelKind::range)
      return input(body_, Input::local_x, axis);
    Type *narrow = builder_.getInt32Ty();
    const auto extent = [&](unsigned along) {
      const bool is_joined = along == 0 && variant_.joins_groups;
      return builder_.CreateTrunc(is_joined ? input(body_, Input::joined_row) : local_size(along),
                                  narrow);
    };
    Value *id = builder_.CreateTrunc(input(body_, Input::local_x), narrow);
    for (unsigned faster = 0; faster < axis; ++faster)
      id = builder_.CreateUDiv(id, extent(faster));
    if (axis + 1 < info_.dimensions)
      id = builder_.CreateURem(id, extent(axis));
    return builder_.CreateZExt(id, builder_.getInt64Ty());
  }

  Value *global_id(unsigned axis) {
    if (is_rows())
      return input(body_, Input::global_x, axis);
    return builder_.CreateNUWAdd(
        builder_.CreateNUWMul(input(body_, Input::group_x, axis), local_size(axis)),
        local_id(axis));
  }

  Function &body_;
  KernelInfo info_;
  Variant variant_;
  IRBuilder<> builder_;
  LaunchContext context_;
};

/// The lanes past the end of a group are work-items that return at once.
void return_from_spare_lanes(Function &body) {
  IRBuilder<> builder(&*body.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  Value *is_spare = builder.CreateICmpSGE(input(body, Input::lane), input(body, Input::lane_count));
  Instruction *end = SplitBlockAndInsertIfThen(is_spare, builder.GetInsertPoint(), true);
  ReplaceInstWithInst(end, ReturnInst::Create(body.getContext()));
}

} // namespace

FunctionType *body_type(LLVMContext &context) {
  SmallVector<Type *> inputs(index_of(Input::group_x), PointerType::getUnqual(context));
  inputs.resize(index_of(Input::sub_group), Type::getInt64Ty(context));
  inputs.resize(index_of(Input::group_state), Type::getInt32Ty(context));
  inputs.resize(input_count, PointerType::getUnqual(context));
  return FunctionType::get(Type::getVoidTy(context), inputs, false);
}

KernelInfo turned_info(const Function &kernel, Variant variant) {
  KernelInfo info = kernel_info(kernel);
  std::swap(info.work_group_size[0], info.work_group_size[variant.lane_axis]);
  return info;
}

void describe_closure(const Function &kernel, Argument &closure) {
  const KernelInfo info = kernel_info(kernel);
  describe_constant(closure, info.closure_size, info.closure_alignment);
}

void describe_inputs(const Function &kernel, Argument &closure, Argument &context) {
  describe_closure(kernel, closure);
  describe_constant(context, sizeof(abi::LaunchContext), alignof(abi::LaunchContext));
}

Function &specialise(Function &kernel, Variant variant) {
  Function &body = *Function::Create(body_type(kernel.getContext()), GlobalValue::InternalLinkage,
                                     kernel.getName() + ".body", kernel.getParent());
  ValueToValueMapTy copies;
  copies[kernel.getArg(0)] = input(body, Input::closure);
  SmallVector<ReturnInst *> returns;
  CloneFunctionInto(&body, &kernel, copies, CloneFunctionChangeType::LocalChangesOnly, returns);
  body.setAttributes({});
  body.setLinkage(GlobalValue::InternalLinkage);
  body.setDoesNotThrow();
  describe_inputs(kernel, *input(body, Input::closure), *input(body, Input::context));

  // The answers go after the entry block's allocas, so the queries must not be what marks the spot.
  BasicBlock &entry = body.getEntryBlock();
  entry.splitBasicBlock(entry.getFirstNonPHIOrDbgOrAlloca());
  Position position(body, turned_info(kernel, variant), variant);
  position.limit_inputs();
  for (Instruction &instruction : make_early_inc_range(instructions(body))) {
    const std::optional<Builtin> builtin = called_builtin(instruction);
    if (!builtin || class_of(*builtin) != BuiltinClass::query)
      continue;
    instruction.replaceAllUsesWith(position.answer(*builtin, cast<CallInst>(instruction)));
    instruction.eraseFromParent();
  }
  return_after_raising(body);
  if (variant.layout == Layout::flat && variant.width > 1)
    return_from_spare_lanes(body);
  return body;
}

} // namespace scythe::cpu
