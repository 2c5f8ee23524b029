#include "compiler/lower/targets.hpp"

namespace scythe {
namespace {

struct Target {
  llvm::StringRef prefix;
  Lowering lower;
};

const std::vector<Target> targets = {};

} // namespace

Lowering lowering_for(llvm::StringRef target) {
  for (const Target &row : targets)
    if (target.starts_with(row.prefix))
      return row.lower;
  return nullptr;
}

} // namespace scythe
