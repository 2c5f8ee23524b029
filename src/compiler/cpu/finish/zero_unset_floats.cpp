#include "compiler/cpu/finish/zero_unset_floats.hpp"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>

using namespace llvm;

namespace scythe::cpu {

void zero_unset_floats(Function &function) {
  for (BasicBlock &block : function)
    for (PHINode &phi : block.phis()) {
      if (!phi.getType()->isVectorTy() || !phi.getType()->isFPOrFPVectorTy())
        continue;
      for (Use &incoming : phi.incoming_values())
        if (isa<UndefValue>(incoming))
          incoming.set(Constant::getNullValue(phi.getType()));
    }
}

} // namespace scythe::cpu
