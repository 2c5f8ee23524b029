#include "compiler/nvptx/make_reducible.hpp"

#include "compiler/kernel_ir/run_passes.hpp"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

using namespace llvm;

namespace scythe::nvptx {
namespace {

bool is_irreducible(Function &function) {
  const ReversePostOrderTraversal<const Function *> order(&function);
  return containsIrreducibleCFG<const BasicBlock *>(order, LoopInfo(DominatorTree(function)));
}

} // namespace

void make_reducible(Module &module) {
  for (Function &function : module)
    if (!function.isDeclaration() && is_irreducible(function))
      run_passes(function, "lower-switch,fix-irreducible");
}

} // namespace scythe::nvptx
