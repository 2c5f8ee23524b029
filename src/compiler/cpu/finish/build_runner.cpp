#include "compiler/cpu/finish/build_runner.hpp"

#include "compiler/cpu/finish/run_groups.hpp"
#include "compiler/cpu/finish/run_range.hpp"
#include "compiler/cpu/prepare/specialise.hpp"
#include "compiler/cpu/structured.hpp"

#include <scythe/abi/cpu_image.hpp>

#include <llvm/Analysis/CFG.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

using namespace runner_parameter;

Function &declare_runner(Function &kernel, const Twine &suffix) {
  Type *pointer = PointerType::getUnqual(kernel.getContext());
  Type *size = Type::getInt64Ty(kernel.getContext());
  Function &runner = *Function::Create(
      FunctionType::get(kernel.getReturnType(), {pointer, pointer, size, size, pointer, pointer},
                        false),
      GlobalValue::InternalLinkage, kernel.getName() + suffix, kernel.getParent());
  runner.setDoesNotThrow();
  runner.addFnAttr(Attribute::NoInline);
  describe_inputs(kernel, *runner.getArg(closure), *runner.getArg(context));
  for (const unsigned memory : {local_memory, scratch}) {
    runner.addParamAttr(memory, Attribute::NoAlias);
    runner.addParamAttr(
        memory, Attribute::getWithAlignment(kernel.getContext(), Align(abi::cpu_memory_alignment)));
  }
  BasicBlock::Create(kernel.getContext(), "entry", &runner);
  return runner;
}

/// Whether a kernel only streams through rows, and cannot tell in which order its items run. Any
/// other may gain from the shape of its groups, which keeps what it reuses in the cache.
bool only_streams(Function &kernel, const FinishedBody &body) {
  if (body.variant.layout != Layout::rows || body.split.has_barriers ||
      body.function->hasFnAttribute(gathers_attribute) ||
      !input(*body.function, Input::local_memory)->use_empty() ||
      !input(*body.function, Input::sub_group)->use_empty())
    return false;
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> back_edges;
  FindFunctionBackedges(kernel, back_edges);
  return back_edges.empty() && none_of(instructions(kernel), [](const Instruction &instruction) {
           const auto *call = dyn_cast<CallInst>(&instruction);
           return instruction.isAtomic() || instruction.isVolatile() ||
                  (call && !call->getCalledFunction()->isDeclaration());
         });
}

} // namespace

Function &build_runner(Function &kernel, ArrayRef<FinishedBody> bodies, unsigned band) {
  const KernelInfo info = kernel_info(kernel);
  Function &runner = declare_runner(kernel, ".run");
  if (info.kind == abi::KernelKind::range) {
    run_range(runner, info, bodies.size() > 1 ? &bodies.front() : nullptr, bodies.back(), band);
    return runner;
  }
  if (bodies.size() == 1) {
    run_nd_range(runner, info, bodies.front());
    return runner;
  }

  IRBuilder<> builder(&runner.getEntryBlock());
  LaunchContext launch(builder, runner.getArg(context));
  Value *is_plain = is_plain_launch(builder, launch, info.dimensions);
  for (const FinishedBody &body : bodies) {
    const unsigned width = body.variant.width;
    const Layout layout = body.variant.layout;
    Function &variant =
        declare_runner(kernel, (layout == Layout::rows ? ".rows" : ".flat") + Twine(width));
    if (info.dimensions > 1 && only_streams(kernel, body))
      run_row_by_row(variant, turned_info(kernel, body.variant), body);
    else
      run_nd_range(variant, turned_info(kernel, body.variant), body);

    BasicBlock *unsuited = nullptr;
    if (layout == Layout::rows) {
      unsuited = add_block(builder, "unsuited");
      BasicBlock *suited = add_block(builder, "suited");
      Value *row = launch.local_size(body.variant.lane_axis);
      Value *fills_vectors = builder.CreateIsNull(builder.CreateAnd(row, width - 1));
      builder.CreateCondBr(builder.CreateAnd(is_plain, fills_vectors), suited, unsuited);
      builder.SetInsertPoint(suited);
    }
    builder.CreateCall(&variant, to_vector_of<Value *>(make_pointer_range(runner.args())))
        ->setTailCall();
    builder.CreateRetVoid();
    if (unsuited)
      builder.SetInsertPoint(unsuited);
  }
  return runner;
}

} // namespace scythe::cpu
