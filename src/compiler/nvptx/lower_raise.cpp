#include "compiler/nvptx/lower_raise.hpp"

#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/nvptx/device_library.hpp"

#include <llvm/IR/IntrinsicsNVPTX.h>

using namespace llvm;

namespace scythe::nvptx {

void lower_raise(const Entry &entry) {
  for (CallInst *call : calls_to(Builtin::raise, *entry.function)) {
    IRBuilder<> builder(call);
    Value *record = builder.CreateAddrSpaceCast(entry.word(abi::ptx_error), builder.getPtrTy());
    call_library(builder, "__scythe_record_error", builder.getVoidTy(),
                 {record, call->getArgOperand(0)})
        ->addFnAttr(Attribute::Cold);
    builder.CreateIntrinsic(Intrinsic::nvvm_exit, {});
    call->eraseFromParent();
  }
}

} // namespace scythe::nvptx
