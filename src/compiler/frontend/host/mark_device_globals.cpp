#include "compiler/frontend/host/mark_device_globals.hpp"

#include "compiler/frontend/annotations.hpp"

#include <llvm/IR/Module.h>

using namespace llvm;

namespace scythe::frontend {

void mark_device_globals(Module &host, const Options &options) {
  for (const StringRef symbol : options.device_globals.keys())
    if (GlobalVariable *variable = host.getNamedGlobal(symbol)) {
      variable->addAttribute(device_global_attribute);
      // The host can copy to one that is const.
      variable->setConstant(false);
    }
}

} // namespace scythe::frontend
