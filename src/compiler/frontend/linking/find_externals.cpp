#include "compiler/frontend/linking/find_externals.hpp"

#include "compiler/frontend/annotations.hpp"
#include "compiler/frontend/extract/map_maths.hpp"
#include "compiler/frontend/names.hpp"
#include "compiler/kernel_ir/call_graph.hpp"

#include <llvm/IR/Module.h>

using namespace llvm;

namespace scythe::frontend {
namespace {

/// Other files call a constructor by the name of its alias.
bool is_export(const GlobalValue &global) {
  const auto *function = dyn_cast_or_null<Function>(global.getAliaseeObject());
  return function && function->hasFnAttribute(external_attribute) && !global.isDeclaration() &&
         !global.isDiscardableIfUnused();
}

} // namespace

bool is_import(const Function &function) {
  return function.hasFnAttribute(external_attribute) && function.isDeclaration() &&
         !is_maths(function) && function.getName() != "printf";
}

std::vector<GlobalValue *> find_exports(Module &host) {

  std::vector<GlobalValue *> exports;
  for (GlobalValue &global : host.global_values())
    if (is_export(global))
      exports.push_back(&global);
  return exports;
}

std::vector<SourceKernel> set_aside_for_link(MutableArrayRef<SourceKernel> kernels) {
  std::vector<SourceKernel> waiting;
  for (SourceKernel &kernel : kernels) {
    const FunctionSet reached = functions_reached(kernel.entry);
    const auto import = find_if(reached, [](const Function *callee) { return is_import(*callee); });
    if (import == reached.end())
      continue;
    waiting.push_back(kernel);
    kernel.awaits_link = true;
    kernel.obstacle = {"calls '" + plain_name((*import)->getName()) +
                           "', which is in another file; link the program with scythe++",
                       {}};
  }
  return waiting;
}

} // namespace scythe::frontend
