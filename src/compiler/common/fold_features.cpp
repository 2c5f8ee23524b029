#include "compiler/common/fold_features.hpp"

#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/kernel_ir/call_graph.hpp"

using namespace llvm;

namespace scythe {

void fold_features(Module &module, ArrayRef<abi::Feature> features) {
  for (CallInst *call : calls_to(Builtin::has, module)) {
    const bool has = is_contained(features, constant_argument<abi::Feature>(*call, 0));
    replace_call(*call, ConstantInt::getBool(call->getType(), has));
  }
}

} // namespace scythe
