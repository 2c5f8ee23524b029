#include "compiler/frontend/stamp.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/xxhash.h>

using namespace llvm;

namespace scythe::frontend {

std::string stamp_of(const Module &host, const Options &options, StringRef contents) {
  std::string identity =
      utostr(xxh3_64bits(contents)) + host.getSourceFileName() + options.command_line_macros;
  for (const GlobalValue &global : host.global_values())
    identity += global.getName();
  return utohexstr(xxh3_64bits(identity), /*LowerCase=*/true, 16);
}

} // namespace scythe::frontend
