#include "compiler/nvptx/target.hpp"

#include "compiler/common/lowering.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

using namespace llvm;

namespace scythe::nvptx {
namespace {

/// Older GPUs lack the memory model. Newer ones run the PTX of the last of these.
constexpr unsigned architectures[] = {70, 72, 75, 80, 86, 87, 89, 90};

/// What PTX allowed before version 8.1.
constexpr std::uint64_t old_max_parameter_bytes = 4096;

/// What LLVM lets us choose only by its command line.
constexpr std::pair<StringLiteral, StringLiteral> llvm_options[] = {
    {"nvptx-short-ptr", "true"},
    // There is no library to convert 128-bit integers.
    {"expand-fp-convert-bits", "64"},
    {"nvvm-reflect-add", "__CUDA_PREC_SQRT=1"},
    // As nvcc: unroll constant loops whole, which puts private arrays in registers, and others
    // four times.
    {"unroll-threshold-aggressive", "1200"},
    {"unroll-max-count", "4"},
    {"unroll-partial-threshold", "240"},
    {"unroll-max-iteration-count-to-analyze", "64"},
    {"unroll-max-upperbound", "8"},
    {"scev-cheap-expansion-budget", "16"},
    // The last trips of a short loop have their loads in flight together too.
    {"unroll-remainder", "true"},
    // An exact division is not the single instruction that LLVM takes it for.
    {"speculate-one-expensive-inst", "false"},
    {"spec-exec-max-speculation-cost", "3"},
    // Sinking leaves a value's operands live instead, and ptxas does not undo it.
    {"instcombine-code-sinking", "false"},
    {"disable-machine-sink", "true"},
};

} // namespace

bool is_plain_global_load(const Instruction &instruction) {
  const auto *load = dyn_cast<LoadInst>(&instruction);
  return load && load->isSimple() && load->getPointerAddressSpace() == global_space;
}

unsigned architecture_of(StringRef target) {
  unsigned wanted = 0;
  StringRef number = target;
  if (!number.consume_front("sm_") || number.consumeInteger(10, wanted))
    reportFatalUsageError("no target is named '" + target + "'");
  unsigned chosen = architectures[0];
  for (unsigned architecture : architectures)
    if (architecture <= wanted)
      chosen = architecture;
  return chosen;
}

std::unique_ptr<TargetMachine> create_machine(unsigned architecture,
                                              std::uint64_t parameter_bytes) {
  for (const auto &[name, value] : llvm_options)
    set_llvm_option(name, value);
  return create_target_machine("nvptx64-nvidia-cuda", "sm_" + utostr(architecture),
                               parameter_bytes > old_max_parameter_bytes ? "+ptx81" : "+ptx78");
}

void retarget(Module &module, const TargetMachine &machine) {
  module.setTargetTriple(machine.getTargetTriple());
  module.setDataLayout(machine.createDataLayout());
  // Functions that differ in these are not inlined into each other.
  for (Function &function : module)
    for (StringRef attribute : {"target-cpu", "target-features", "tune-cpu", "no-builtins"})
      function.removeFnAttr(attribute);
}

} // namespace scythe::nvptx
