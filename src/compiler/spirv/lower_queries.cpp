#include "compiler/spirv/lower_queries.hpp"

#include "compiler/common/fix_axes.hpp"
#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/kernel_ir/call_graph.hpp"

#include <llvm/IR/IRBuilder.h>

using namespace llvm;

namespace scythe::spirv {
namespace {

void return_beyond_range(Function &kernel, unsigned dimensions) {
  BasicBlock &start = kernel.getEntryBlock();
  BasicBlock *body = start.splitBasicBlock(start.getFirstNonPHIOrDbgOrAlloca());
  BasicBlock *beyond = BasicBlock::Create(kernel.getContext(), "beyond", &kernel);
  ReturnInst::Create(kernel.getContext(), beyond);
  start.getTerminator()->eraseFromParent();
  IRBuilder<> builder(&start);
  SmallVector<Value *, 3> tests;
  for (unsigned axis = 0; axis < dimensions; ++axis) {
    Value *id = ask(builder, Builtin::global_id, axis);
    tests.push_back(builder.CreateICmpULT(id, ask(builder, Builtin::global_size, axis)));
  }
  builder.CreateCondBr(builder.CreateAnd(tests), body, beyond);
}

void unflatten(Function &kernel, const KernelInfo &info) {
  const auto side = [&](IRBuilder<> &builder, unsigned axis) {
    const unsigned required = info.work_group_size[axis];
    return required != 0 ? builder.getInt64(required)
                         : read_word(builder, abi::spirv_local_size + axis);
  };
  const auto local_id = [&](IRBuilder<> &builder, unsigned axis) {
    const auto narrow = [&](Value *value) {
      return builder.CreateTrunc(value, builder.getInt32Ty());
    };
    Value *id = narrow(ask(builder, Builtin::local_id, 0));
    for (unsigned faster = 0; faster < axis; ++faster)
      id = builder.CreateUDiv(id, narrow(side(builder, faster)));
    if (axis + 1 < info.dimensions)
      id = builder.CreateURem(id, narrow(side(builder, axis)));
    return builder.CreateZExt(id, builder.getInt64Ty());
  };
  const auto times_side = [&](IRBuilder<> &builder, Builtin query, unsigned axis) {
    Value *groups = ask(builder, query, axis);
    return builder.CreateMul(groups, side(builder, axis));
  };
  replace_query(kernel, Builtin::local_size, side);
  replace_query(kernel, Builtin::local_id, local_id);
  replace_query(kernel, Builtin::global_size, [&](IRBuilder<> &builder, unsigned axis) {
    return times_side(builder, Builtin::group_count, axis);
  });
  replace_query(kernel, Builtin::global_id, [&](IRBuilder<> &builder, unsigned axis) {
    Value *first = times_side(builder, Builtin::group_id, axis);
    return builder.CreateAdd(first, local_id(builder, axis));
  });
}

void lower_sub_group_queries(const Entry &entry) {
  Function &kernel = *entry.function;
  const KernelInfo shape = entry.module.flags & abi::spirv_flat_groups ? KernelInfo{} : entry.info;
  Value *size = ConstantInt::get(Type::getInt32Ty(kernel.getContext()), entry.sub_group_size());
  replace_query(kernel, Builtin::sub_group_size, [&](IRBuilder<> &, unsigned) { return size; });
  replace_query(kernel, Builtin::sub_group_id, [&](IRBuilder<> &builder, unsigned) {
    return builder.CreateUDiv(local_linear_id(builder, shape), size);
  });
  replace_query(kernel, Builtin::lane_id, [&](IRBuilder<> &builder, unsigned) {
    return builder.CreateURem(local_linear_id(builder, shape), size);
  });
}

} // namespace

Value *ask(IRBuilderBase &builder, Builtin query, unsigned axis) {
  return call_builtin(builder, query, builder.getInt64Ty(), {builder.getInt32(axis)});
}

void replace_query(Function &kernel, Builtin query,
                   function_ref<Value *(IRBuilder<> &, unsigned)> answer) {
  for (CallInst *call : calls_to(query, kernel)) {
    IRBuilder<> builder(call);
    replace_call(*call,
                 answer(builder, call->arg_empty() ? 0 : constant_argument<unsigned>(*call, 0)));
  }
}

Value *local_linear_id(IRBuilderBase &builder, const KernelInfo &info) {
  Value *id = ask(builder, Builtin::local_id, info.dimensions - 1);
  for (unsigned axis = info.dimensions - 1; axis-- > 0;) {
    id = builder.CreateMul(id, ask(builder, Builtin::local_size, axis));
    id = builder.CreateAdd(id, ask(builder, Builtin::local_id, axis));
  }
  return builder.CreateTrunc(id, builder.getInt32Ty());
}

Value *work_group_size(IRBuilderBase &builder, const KernelInfo &info) {
  Value *size = ask(builder, Builtin::local_size, 0);
  for (unsigned axis = 1; axis < info.dimensions; ++axis)
    size = builder.CreateMul(size, ask(builder, Builtin::local_size, axis));
  return builder.CreateTrunc(size, builder.getInt32Ty());
}

void lower_queries(Entry &entry) {
  Function &kernel = *entry.function;
  const auto read_from = [&](Builtin query, unsigned first_word) {
    replace_query(kernel, query, [&](IRBuilder<> &builder, unsigned axis) {
      return read_word(builder, first_word + axis);
    });
  };
  fix_axes(kernel);
  read_from(Builtin::global_offset, abi::spirv_global_offset);
  if (entry.info.kind == abi::KernelKind::range) {
    return_beyond_range(kernel, entry.info.dimensions);
    read_from(Builtin::global_size, abi::spirv_global_size);
  }
  if (entry.module.sub_group_size != 0 && entry.info.dimensions > 1) {
    entry.module.flags |= abi::spirv_flat_groups;
    unflatten(kernel, entry.info);
  }
  lower_sub_group_queries(entry);
}

} // namespace scythe::spirv
