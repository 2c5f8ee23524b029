#include "compiler/frontend/host/note_local_memory.hpp"

#include "compiler/frontend/annotations.hpp"
#include "compiler/frontend/names.hpp"
#include "compiler/kernel_ir/call_graph.hpp"

#include <llvm/IR/Module.h>

using namespace llvm;

namespace scythe::frontend {
namespace {

FunctionSet callers_of(Module &host, function_ref<bool(const Function &)> is_sought) {
  SmallVector<Function *> sought;
  for (Function &function : host)
    if (is_sought(function))
      sought.push_back(&function);
  return functions_reaching(sought);
}

/// Tests for a function of the headers by a part of its symbol.
auto mentions(StringRef part) {
  return [part](const Function &function) {
    return function.getName().contains(part) && is_library_name(function.getName());
  };
}

/// SYCL counts any member of a local accessor as a use, even one that only asks for its size.
bool may_use_local_memory(const Function &function) {
  return function.getName() == "__scythe_local_memory" || mentions("13LocalAccessor")(function) ||
         (function.isDeclaration() && function.hasFnAttribute(external_attribute));
}

} // namespace

void note_local_memory(Module &host, MutableArrayRef<SourceKernel> kernels) {
  const FunctionSet use_any = callers_of(host, may_use_local_memory);
  const FunctionSet use_scratch = callers_of(host, mentions("29get_work_group_scratch_memory"));
  const FunctionSet have_scratch = callers_of(host, mentions("12ScratchPlaceILb1E"));
  for (SourceKernel &kernel : kernels) {
    if (kernel.info.kind != abi::KernelKind::nd_range && !use_any.contains(kernel.entry))
      kernel.info.flags |= abi::ignores_local_memory;
    if (use_scratch.contains(kernel.entry) && !have_scratch.contains(kernel.entry))
      kernel.info.flags |= abi::lacks_scratch_size;
  }
}

} // namespace scythe::frontend
