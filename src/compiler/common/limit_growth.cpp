#include "compiler/common/limit_growth.hpp"

#include "compiler/kernel_ir/call_graph.hpp"
#include "compiler/kernel_ir/kernel.hpp"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace scythe {
namespace {

constexpr StringLiteral out_of_line_attribute = "scythe-out-of-line";

// In instructions, of which optimisation leaves about a third.
constexpr std::uint64_t kernel_limit = 100'000;
constexpr std::uint64_t limit_with_many_calls = 800;
/// Several of LLVM's passes take quadratic time in the size of a function.
constexpr std::uint64_t limit_with_one_call = 6000;

/// Measures functions as they would be with their calls inlined, but for those that `keeps` picks.
class InlinedSizes {
public:
  using Choice = function_ref<bool(Function &, std::uint64_t size)>;

  explicit InlinedSizes(Choice keeps) : keeps_(keeps) {}

  /// What a call to it adds to the caller.
  std::uint64_t of(Function &function) {
    if (const auto found = sizes_.find(&function); found != sizes_.end())
      return found->second;
    std::uint64_t size = function.getInstructionCount();
    for (const Instruction &instruction : instructions(function))
      if (Function *callee = callee_of(instruction))
        size = SaturatingAdd(size, of(*callee));
    return sizes_[&function] = keeps_(function, size) ? 0 : size;
  }

private:
  Choice keeps_;
  DenseMap<const Function *, std::uint64_t> sizes_;
};

FunctionSet functions_needing_kernel(Module &module) {
  SmallVector<Function *> builtins;
  for (Function &function : module)
    if (const std::optional<Builtin> builtin = builtin_of(function);
        builtin && needs_kernel(*builtin))
      builtins.push_back(&function);
  return functions_reaching(builtins);
}

void keep_out_of_line(Function &function) {
  function.removeFnAttr(Attribute::AlwaysInline);
  function.addFnAttr(Attribute::NoInline);
  function.addFnAttr(out_of_line_attribute);
}

} // namespace

bool needs_kernel(Builtin builtin) { return class_of(builtin) != BuiltinClass::effect; }

bool is_rare(const Function &function) {
  return function.hasFnAttribute(Attribute::Cold) && function.hasFnAttribute(Attribute::NoInline);
}

void limit_growth(Module &module, function_ref<bool(const Function &)> is_shared) {
  const auto adds_nothing = [&](Function &function, std::uint64_t) {
    return is_rare(function) || (is_shared && is_shared(function));
  };
  InlinedSizes whole(adds_nothing);
  SmallVector<Function *> small;
  SmallVector<Function *> large;
  for (Function *kernel : kernels_of(module))
    (whole.of(*kernel) > kernel_limit ? large : small).push_back(kernel);
  if (large.empty())
    return;

  FunctionSet inlined = functions_needing_kernel(module);
  inlined.set_union(functions_reached(small));
  const auto keeps_large = [&](Function &function, std::uint64_t size) {
    const bool keeps =
        !function.isDeclaration() && !is_kernel(function) && !inlined.contains(&function) &&
        (function.hasFnAttribute(Attribute::NoInline) ||
         size > (function.hasOneUse() ? limit_with_one_call : limit_with_many_calls));
    if (keeps)
      keep_out_of_line(function);
    return keeps;
  };
  InlinedSizes limited(keeps_large);
  for (Function *kernel : large)
    limited.of(*kernel);
}

bool stays_out_of_line(const Function &function) {
  return function.hasFnAttribute(out_of_line_attribute);
}

} // namespace scythe
