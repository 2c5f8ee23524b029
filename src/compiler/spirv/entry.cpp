#include "compiler/spirv/entry.hpp"

#include "compiler/common/call_library.hpp"
#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/kernel_ir/call_graph.hpp"

#include <llvm/IR/InstIterator.h>

#include <bit>

using namespace llvm;

namespace scythe::spirv {
namespace {

std::string reader_of(unsigned word) { return "__scythe_spirv_word_" + std::to_string(word); }

SmallVector<CallBase *> reads_in(Function &function, unsigned word) {
  SmallVector<CallBase *> reads = calls_of(function.getParent()->getFunction(reader_of(word)));
  erase_if(reads, [&](const CallBase *read) { return read->getFunction() != &function; });
  return reads;
}

/// Moves the body of `old` to a function with one more parameter, a pointer.
Function *add_pointer_parameter(Function &old) {
  SmallVector<Type *> parameters(old.getFunctionType()->params());
  parameters.push_back(PointerType::getUnqual(old.getContext()));
  Function *function = Function::Create(FunctionType::get(old.getReturnType(), parameters, false),
                                        old.getLinkage(), "", old.getParent());
  function->takeName(&old);
  function->copyAttributesFrom(&old);
  function->splice(function->end(), &old);
  for (Argument &parameter : old.args())
    parameter.replaceAllUsesWith(function->getArg(parameter.getArgNo()));
  return function;
}

void forward(Module &module, unsigned word) {
  Function *reader = module.getFunction(reader_of(word));
  if (!reader)
    return;
  SmallVector<Function *> receivers;
  for (Function *old : functions_reaching(reader)) {
    if (old == reader || is_kernel(*old))
      continue;
    Function *function = receivers.emplace_back(add_pointer_parameter(*old));
    for (CallBase *call : calls_of(old)) {
      IRBuilder<> builder(call);
      SmallVector<Value *> arguments(call->args());
      arguments.push_back(read_word(builder, word));
      call->replaceAllUsesWith(builder.CreateCall(function, arguments));
      call->eraseFromParent();
    }
    old->eraseFromParent();
  }
  for (Function *function : receivers)
    for (CallBase *read : reads_in(*function, word))
      replace_call(*read, function->getArg(function->arg_size() - 1));
}

} // namespace

Value *read_word(IRBuilderBase &builder, unsigned word) {
  Type *type =
      word < abi::spirv_outbox ? static_cast<Type *>(builder.getInt64Ty()) : builder.getPtrTy();
  CallInst *read = call_library(builder, reader_of(word), type, {});
  Function *reader = read->getCalledFunction();
  reader->setDoesNotAccessMemory();
  reader->setDoesNotThrow();
  reader->setWillReturn();
  return read;
}

void forward_words(Module &module) {
  forward(module, abi::spirv_outbox);
  forward(module, abi::spirv_constants);
}

void make_entry(Entry &entry) {
  Function &kernel = *entry.function;
  std::uint32_t &words = entry.module.words;
  for (unsigned word = 0; word < abi::spirv_word_count; ++word)
    words |= unsigned{!reads_in(kernel, word).empty()} << word;
  const auto first_global = [&] { return static_cast<unsigned>(std::popcount(words)); };
  const auto closure_start = [&] { return first_global() + entry.info.global_count; };
  unsigned closure_words = divideCeil(entry.info.closure_size, 8);
  if (8 * (closure_start() + closure_words) > abi::spirv_max_block_bytes) {
    words |= 1U << abi::spirv_closure;
    closure_words = 0;
  }

  Function *function = entry.function = add_pointer_parameter(kernel);
  kernel.eraseFromParent();
  IRBuilder<> builder(&*function->getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  Argument *block = function->getArg(0);
  const SmallVector<Use *> closure_uses(make_pointer_range(block->uses()));
  block->addAttr(Attribute::getWithByValType(
      builder.getContext(),
      ArrayType::get(builder.getInt64Ty(), std::max(closure_start() + closure_words, 1U))));

  const auto address_of = [&](unsigned index) {
    return builder.CreateInBoundsPtrAdd(block, builder.getInt64(8 * index));
  };
  const auto index_of = [&](unsigned word) { return std::popcount(words & ((1U << word) - 1)); };
  Value *closure =
      words >> abi::spirv_closure & 1
          ? builder.CreateLoad(builder.getPtrTy(), address_of(index_of(abi::spirv_closure)))
          : address_of(closure_start());
  for (Use *use : closure_uses)
    use->set(closure);

  const auto load_for = [&](CallBase *call, unsigned index) {
    builder.SetInsertPoint(call);
    replace_call(*call, builder.CreateLoad(call->getType(), address_of(index)));
  };
  for (unsigned word = 0; word < abi::spirv_word_count; ++word)
    for (CallBase *read : reads_in(*function, word))
      load_for(read, index_of(word));
  for (CallInst *call : calls_to(Builtin::device_global, *function))
    load_for(call, first_global() + constant_argument<unsigned>(*call, 0));
  for (CallInst *call : calls_to(Builtin::local_memory, *function))
    replace_call(*call, function->getArg(1));
}

} // namespace scythe::spirv
