#include "compiler/cpu/atomics/defer_additions.hpp"

#include "compiler/cpu/atomics/mark_deferrable.hpp"
#include "compiler/cpu/device_library.hpp"
#include "compiler/kernel_ir/call_graph.hpp"
#include "devicelib/cpu/pending_sums.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

bool is_body(const Function &function) { return function.hasFnAttribute(Attribute::AlwaysInline); }

/// The cache must outlive each call of a body, so those that need one join their runners now.
void inline_bodies(Module &module) {
  for (Function &body : make_filter_range(module, is_body))
    if (any_of(instructions(body), is_deferrable))
      for (CallBase *call : calls_of(&body)) {
        InlineFunctionInfo unused;
        InlineFunction(*call, unused, /*MergeAttributes=*/true);
      }
}

class Deferrer {
public:
  Deferrer(Function &runner, SmallVectorImpl<CallInst *> &calls) : runner_(runner), calls_(calls) {}

  void defer(AtomicRMWInst &addition) {
    IRBuilder<> builder(&addition);
    Value *amount = addition.getValOperand();
    if (addition.getOperation() == AtomicRMWInst::Sub)
      amount = builder.CreateNeg(amount);
    else if (addition.getOperation() == AtomicRMWInst::FSub)
      amount = builder.CreateFNeg(amount);
    Type *type = addition.getType();
    call(builder, "add", *type, {cache_for(*type), addition.getPointerOperand(), amount});
    addition.eraseFromParent();
  }

private:
  Value *cache_for(Type &type) {
    AllocaInst *&cache = caches_[&type];
    if (cache)
      return cache;
    IRBuilder<> builder(&runner_.getEntryBlock().front());
    const std::size_t bytes = type.getScalarSizeInBits() == 32 ? sizeof(PendingSums<std::uint32_t>)
                                                               : sizeof(PendingSums<std::uint64_t>);
    cache = builder.CreateAlloca(ArrayType::get(builder.getInt8Ty(), bytes));
    cache->setAlignment(Align(64));
    builder.SetInsertPointPastAllocas(&runner_);
    call(builder, "clear", type, {cache});
    for (BasicBlock &block : runner_)
      if (isa<ReturnInst>(block.getTerminator())) {
        builder.SetInsertPoint(block.getTerminator());
        call(builder, "settle", type, {cache});
      }
    return cache;
  }

  void call(IRBuilderBase &builder, StringRef action, Type &type, ArrayRef<Value *> arguments) {
    const std::string name = ("scythe.sums." + action + (type.isIntegerTy() ? ".i" : ".f") +
                              Twine(type.getScalarSizeInBits()))
                                 .str();
    const auto types = to_vector(map_range(arguments, std::mem_fn(&Value::getType)));
    calls_.push_back(builder.CreateCall(
        runner_.getParent()->getOrInsertFunction(
            name, FunctionType::get(builder.getVoidTy(), types, /*isVarArg=*/false)),
        arguments));
  }

  Function &runner_;
  SmallVectorImpl<CallInst *> &calls_;
  SmallDenseMap<Type *, AllocaInst *> caches_;
};

} // namespace

void defer_additions(Module &module, StringRef library_directory) {
  inline_bodies(module);
  SmallVector<CallInst *> calls;
  for (Function &runner : make_filter_range(module, std::not_fn(is_body))) {
    Deferrer deferrer(runner, calls);
    for (Instruction &instruction : make_early_inc_range(instructions(runner)))
      if (is_deferrable(instruction))
        deferrer.defer(cast<AtomicRMWInst>(instruction));
  }
  inline_from_library(calls, library_directory);
}

} // namespace scythe::cpu
