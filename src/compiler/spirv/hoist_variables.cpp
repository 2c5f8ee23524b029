#include "compiler/spirv/hoist_variables.hpp"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace scythe::spirv {

void hoist_variables(Module &module) {
  for (Function &function : module)
    for (Instruction &instruction : make_early_inc_range(instructions(function)))
      if (isa<AllocaInst>(instruction) && &instruction != &function.getEntryBlock().front())
        instruction.moveBefore(function.getEntryBlock().begin());
}

} // namespace scythe::spirv
