#include "compiler/nvptx/trim_debug_info.hpp"

#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace scythe::nvptx {

void trim_debug_info(Module &module, bool keep_lines) {
  if (!keep_lines) {
    StripDebugInfo(module);
    return;
  }
  stripNonLineTableDebugInfo(module);
  DebugInfoFinder found;
  found.processModule(module);
  if (found.compile_unit_count() == 0)
    return;
  // A unit's kind cannot change, so every function moves to a new unit.
  const DICompileUnit *old = *found.compile_units().begin();
  if (NamedMDNode *units = module.getNamedMetadata("llvm.dbg.cu"))
    units->clearOperands();
  DIBuilder builder(module);
  DICompileUnit *unit =
      builder.createCompileUnit(old->getSourceLanguage(), old->getFile(), old->getProducer(), true,
                                "", 0, "", DICompileUnit::DebugDirectivesOnly);
  builder.finalize();
  for (DISubprogram *function : found.subprograms())
    if (function->getUnit())
      function->replaceUnit(unit);
}

} // namespace scythe::nvptx
