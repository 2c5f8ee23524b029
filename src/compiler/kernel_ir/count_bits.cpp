#include "compiler/kernel_ir/count_bits.hpp"

#include <llvm/Analysis/TargetTransformInfoImpl.h>
#include <llvm/Transforms/Scalar/LoopIdiomRecognize.h>

using namespace llvm;

namespace scythe {
namespace {

struct CountsInHardware final : TargetTransformInfoImplCRTPBase<CountsInHardware> {
  explicit CountsInHardware(const DataLayout &layout) : TargetTransformInfoImplCRTPBase(layout) {}

  TTI::PopcntSupportKind getPopcntSupport(unsigned) const override { return TTI::PSK_FastHardware; }
};

} // namespace

PreservedAnalyses CountBits::run(Loop &loop, LoopAnalysisManager &analyses,
                                 LoopStandardAnalysisResults &results, LPMUpdater &updater) {
  TargetTransformInfo costs(std::make_unique<CountsInHardware>(loop.getHeader()->getDataLayout()));
  LoopStandardAnalysisResults with_costs{results.AA, results.AC,  results.DT, results.LI,
                                         results.SE, results.TLI, costs,      results.MSSA};
  return LoopIdiomRecognizePass().run(loop, analyses, with_costs, updater);
}

} // namespace scythe
