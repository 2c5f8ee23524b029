#include "compiler/frontend/extract/remove_exceptions.hpp"

#include "compiler/frontend/annotations.hpp"
#include "compiler/frontend/names.hpp"
#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/kernel_ir/call_graph.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Path.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace scythe::frontend {
namespace {

/// Which argument of an assertion handler is which.
struct AssertionHandler {
  StringLiteral name;
  unsigned condition, file, line, function;
};

constexpr AssertionHandler assertion_handlers[] = {
    {"__assert_fail", 0, 1, 2, 3},
    {"__scythe_assert_fail", 0, 1, 2, 3},
    {"std::__glibcxx_assert_fail", 3, 0, 1, 2},
};

std::string text_argument(const CallBase &call, unsigned index) {
  StringRef text;
  return index < call.arg_size() && getConstantStringInfo(call.getArgOperand(index), text)
             ? text.str()
             : "";
}

std::string assertion_message(const CallBase &call, const AssertionHandler &handler) {
  const auto *line = dyn_cast<ConstantInt>(call.getArgOperand(handler.line));
  return text_argument(call, handler.file) + ":" + std::to_string(line ? line->getZExtValue() : 0) +
         ": assertion '" + text_argument(call, handler.condition) + "' failed in " +
         text_argument(call, handler.function);
}

std::string thrown_by(const CallBase &allocation) {
  for (const User *user : allocation.users())
    if (const Function *callee = callee_of(*cast<Instruction>(user));
        callee && callee->getName() == "__cxa_throw")
      return "'" + plain_name(user->getOperand(1)->getName()) + "'";
  return "an exception";
}

std::string event_at(const CallBase &call, const std::string &callee) {
  if (callee == "__cxa_allocate_exception")
    return "threw " + thrown_by(call);
  if (callee == "llvm.trap")
    return "trapped";
  const std::string detail = text_argument(call, 0);
  if (StringRef type = callee; type.consume_front("std::__throw_")) {
    type.consume_back("_fmt");
    return "threw 'std::" + type.str() + "'";
  }
  return "called '" + callee + "'" + (detail.empty() ? "" : ": " + detail);
}

std::string message_for(const CallBase &call) {
  const std::string callee = plain_name(callee_of(call)->getName());
  for (const AssertionHandler &handler : assertion_handlers)
    if (callee == handler.name && call.arg_size() == 4)
      return assertion_message(call, handler);
  std::string place;
  if (const DILocation *location = call.getDebugLoc())
    place = (sys::path::filename(location->getFilename()) + ":" + Twine(location->getLine()) + ": ")
                .str();
  return place + "the kernel " + event_at(call, callee);
}

/// Cutting at the allocation also drops the code that builds the exception and its text.
bool ends_the_program(const Instruction &instruction) {
  const Function *callee = callee_of(instruction);
  return callee && callee->isDeclaration() && !builtin_of(*callee) &&
         !callee->hasFnAttribute(external_attribute) &&
         (callee->doesNotReturn() || cast<CallBase>(instruction).doesNotReturn() ||
          callee->getName() == "__cxa_allocate_exception");
}

void raise_instead(CallBase &call, const std::string &message) {
  IRBuilder<> builder(&call);
  FunctionCallee raise = call.getModule()->getOrInsertFunction(
      name_of(Builtin::raise), builder.getVoidTy(), builder.getPtrTy());
  set_builtin_attributes(cast<Function>(*raise.getCallee()));
  builder.CreateCall(raise, builder.CreateGlobalString(message, "message"));
  changeToUnreachable(&call);
}

void remove_from(Function &function) {
  for (BasicBlock &block : function)
    if (auto *invoke = dyn_cast<InvokeInst>(block.getTerminator()))
      changeToCall(invoke);
  removeUnreachableBlocks(function);
  function.setPersonalityFn(nullptr);

  // A cut erases the rest of its block, which a later message might have needed.
  SmallVector<std::pair<CallBase *, std::string>> cuts;
  for (BasicBlock &block : function)
    if (const auto end = find_if(block, ends_the_program); end != block.end())
      cuts.emplace_back(cast<CallBase>(&*end), message_for(cast<CallBase>(*end)));
  for (const auto &[call, message] : cuts)
    raise_instead(*call, message);
  removeUnreachableBlocks(function);
}

} // namespace

void remove_exceptions(Module &module) {
  for (Function &function : module)
    if (!function.isDeclaration())
      remove_from(function);
}

} // namespace scythe::frontend
