#include "compiler/common/fold_features.hpp"

#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/kernel_ir/call_graph.hpp"

#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace scythe {

void fold_features(Module &module, ArrayRef<abi::Feature> features) {
  FunctionSet askers;
  for (CallInst *call : calls_to(Builtin::has, module)) {
    const bool has = is_contained(features, constant_argument<abi::Feature>(*call, 0));
    askers.insert(call->getFunction());
    replace_call(*call, ConstantInt::getBool(call->getType(), has));
  }
  for (Function *function : askers)
    removeUnreachableBlocks(*function);
}

} // namespace scythe
