#include "compiler/cpu/finish/attach_lines.hpp"

#include "compiler/kernel_ir/call_graph.hpp"

#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

/// The source function that `function` was made from or, for a runner, that it calls.
DISubprogram *origin_of(Function &function) {
  for (Function *reached : functions_reached(&function))
    for (const Instruction &instruction : instructions(reached))
      if (const DILocation *location = instruction.getDebugLoc())
        return location->getInlinedAtScope()->getSubprogram();
  return nullptr;
}

DISubprogram &make_subprogram(Function &function, const DISubprogram &origin) {
  DIBuilder builder(*function.getParent(), /*AllowUnresolved=*/true, origin.getUnit());
  DISubprogram *made = builder.createFunction(
      origin.getFile(), function.getName(), "", origin.getFile(), origin.getLine(),
      origin.getType(), origin.getLine(), DINode::FlagArtificial,
      DISubprogram::SPFlagDefinition | DISubprogram::SPFlagOptimized);
  builder.finalizeSubprogram(made);
  return *made;
}

void nest_locations(Function &function, DISubprogram &outer) {
  LLVMContext &context = function.getContext();
  DILocation *top = DILocation::getDistinct(context, outer.getLine(), 0, &outer);
  DenseMap<const MDNode *, MDNode *> chains;
  const auto nested = [&](DILocation *location) {
    return DILocation::get(context, location->getLine(), location->getColumn(),
                           location->getScope(),
                           DebugLoc::appendInlinedAt(location, top, context, chains));
  };
  for (Instruction &instruction : instructions(function)) {
    if (DILocation *location = instruction.getDebugLoc())
      instruction.setDebugLoc(nested(location));
    else if (isa<CallBase>(instruction) || instruction.isTerminator())
      instruction.setDebugLoc(top);
    updateLoopMetadataDebugLocations(instruction, [&](Metadata *operand) -> Metadata * {
      auto *location = dyn_cast_or_null<DILocation>(operand);
      return location ? nested(location) : operand;
    });
  }
  function.setSubprogram(&outer);
}

} // namespace

void attach_lines(Module &module) {
  for (Function &function : module)
    if (const DISubprogram *origin = origin_of(function))
      nest_locations(function, make_subprogram(function, *origin));
}

} // namespace scythe::cpu
