#include "compiler/frontend/host/require_aspects.hpp"

#include "compiler/frontend/names.hpp"
#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/kernel_ir/call_graph.hpp"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <scythe/abi/builtins.hpp>
#include <sycl/aspects.hpp>

using namespace llvm;

namespace scythe::frontend {
namespace {

bool uses_half(Function &function) {
  return function.getName().starts_with("__scythe_") && function.getName().contains("half");
}

/// How the libraries work inside is no choice of the user's.
bool uses_double(Function &function) {
  const auto is_double = [](const Value *value) { return value->getType()->isDoubleTy(); };
  return !is_library_name(function.getName()) &&
         any_of(instructions(function), [&](const Instruction &instruction) {
           return is_double(&instruction) || any_of(instruction.operand_values(), is_double);
         });
}

bool uses_wide_atomics(Function &function) {
  const auto has_wide_type = [](unsigned index) {
    return [index](const CallInst *call) {
      using enum abi::Scalar;
      return is_contained({i64, u64, f64}, constant_argument<abi::Scalar>(*call, index));
    };
  };
  return any_of(calls_to(Builtin::atomic, function), has_wide_type(3)) ||
         any_of(calls_to(Builtin::compare_exchange, function), has_wide_type(3));
}

constexpr struct {
  sycl::aspect aspect;
  const char *name;
  bool (*is_used_by)(Function &);
} optional_features[] = {
    {sycl::aspect::fp16, "fp16", uses_half},
    {sycl::aspect::fp64, "fp64", uses_double},
    {sycl::aspect::atomic64, "atomic64", uses_wide_atomics},
};

void warn_of_unlisted(Function &function, const abi::AspectSet &listed, const Reporter &report) {
  const DISubprogram *source = function.getSubprogram();
  if (!source)
    return;
  const FunctionSet reached = functions_reached(&function);
  for (const auto &[aspect, name, is_used_by] : optional_features)
    if (!listed.contains(static_cast<unsigned>(aspect)) &&
        any_of(make_pointee_range(reached), is_used_by))
      report(Severity::warning, {"", path_of(*source), source->getLine(), 1},
             "'" + plain_name(function.getName()) + "' uses aspect::" + name +
                 ", which its device_has attribute does not list");
}

} // namespace

void require_aspects(MutableArrayRef<SourceKernel> kernels, const Annotations &annotations,
                     const Reporter &report) {
  for (const auto &[function, requirements] : annotations) {
    if (!requirements.aspects)
      continue;
    warn_of_unlisted(*function, *requirements.aspects, report);
    const FunctionSet callers = functions_reaching(function);
    for (SourceKernel &kernel : kernels)
      if (callers.contains(kernel.entry))
        for (auto [required, listed] : zip(kernel.info.aspects.words, requirements.aspects->words))
          required |= listed;
  }
}

} // namespace scythe::frontend
