#include "compiler/frontend/host/find_kernels.hpp"

#include "compiler/frontend/names.hpp"
#include "compiler/kernel_ir/call_graph.hpp"

#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace scythe::frontend {
namespace {

SourceKernel marked_by(const CallBase &mark) {
  const auto number = [&](unsigned index) -> unsigned {
    return cast<ConstantInt>(mark.getArgOperand(index))->getZExtValue();
  };
  SourceKernel kernel;
  kernel.key = cast<GlobalValue>(mark.getArgOperand(0));
  kernel.entry = cast<Function>(mark.getArgOperand(1));
  kernel.info.closure_size = number(2);
  kernel.info.closure_alignment = number(3);
  kernel.info.kind = static_cast<abi::KernelKind>(number(4));
  kernel.info.dimensions = number(5);
  return kernel;
}

/// The headers wrap the user's function object, or plain function, in their own, so it is a call or
/// more away.
Function &users_function(const FunctionSet &outermost) {
  for (const StringRef prefix : {"operator()", ""})
    for (Function *function : outermost)
      if (!function->isDeclaration() && function->getSubprogram() &&
          function->getSubprogram()->getName().starts_with(prefix) &&
          !is_library_name(function->getName()))
        return *function;
  return *outermost.front();
}

void require(const Requirements &requirements, KernelInfo &info) {
  if (info.sub_group_size == 0 && !requirements.sub_group_size.empty())
    info.sub_group_size = requirements.sub_group_size.front();
  if (info.work_group_size[0] == 0 && !requirements.work_group_size.empty()) {
    info.work_group_size.fill(1);
    copy(reverse(ArrayRef(requirements.work_group_size).take_front(3)),
         info.work_group_size.begin());
  }
}

} // namespace

std::vector<SourceKernel> find_kernels(Module &host, const Annotations &annotations,
                                       unsigned flags) {
  std::vector<SourceKernel> kernels;
  SmallPtrSet<const Value *, 16> keys;
  KernelSymbols symbols;
  const SmallVector<CallBase *> marks = calls_of(host.getFunction("__scythe_mark_kernel"));
  for (CallBase *mark : reverse(marks)) {
    SourceKernel kernel = marked_by(*mark);
    kernel.info.flags = flags;
    replace_call(*mark, nullptr);
    if (!keys.insert(kernel.key).second)
      continue;

    // An attribute counts on the kernel itself, and not on the functions that it calls.
    const FunctionSet outermost = functions_reached(
        kernel.entry, [](Function &function) { return is_library_name(function.getName()); });
    for (Function *function : outermost)
      require(annotations.lookup(function), kernel.info);
    const SmallVector<unsigned, 3> pairs = annotations.lookup(kernel.entry).known_words;
    for (std::size_t index = 0; index + 1 < pairs.size(); index += 2)
      kernel.info.known_words.emplace(pairs[index], pairs[index + 1]);

    const Function &written = users_function(outermost);
    const std::string given_name = first_template_argument(kernel.key->getName());
    const bool is_unnamed = is_library_name(given_name) && &written != kernel.entry;
    kernel.name = plain_name(is_unnamed ? written.getName() : given_name);

    if (const DISubprogram *source = written.getSubprogram())
      kernel.place = {kernel.name, path_of(*source), source->getLine(), 1};
    kernel.symbol = symbols.make(kernel.name, kernel.place.line);
    kernels.push_back(std::move(kernel));
  }
  return kernels;
}

} // namespace scythe::frontend
