#include "compiler/lower/targets.hpp"

#include "compiler/cpu/lower_cpu.hpp"
#include "compiler/nvptx/lower_nvptx.hpp"
#include "compiler/spirv/lower_spirv.hpp"

namespace scythe {
namespace {

struct Target {
  llvm::StringRef prefix;
  Lowering lower;
};

constexpr Target targets[] = {
    {"x86-64-", cpu::lower},
    {"sm_", nvptx::lower},
    {"spirv", spirv::lower},
};

} // namespace

Lowering lowering_for(llvm::StringRef target) {
  for (const Target &row : targets)
    if (target.starts_with(row.prefix))
      return row.lower;
  return nullptr;
}

} // namespace scythe
