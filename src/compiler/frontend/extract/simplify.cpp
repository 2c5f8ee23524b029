#include "compiler/frontend/extract/simplify.hpp"

#include "compiler/kernel_ir/run_passes.hpp"

using namespace llvm;

namespace scythe::frontend {

void simplify(Module &module) {
  run_passes(module, "globaldce,"
                     "function(lower-expect,sroa,early-cse,lower-constant-intrinsics,simplifycfg),"
                     "ipsccp<no-func-spec>,function(instsimplify,adce,simplifycfg),globaldce");
}

void propagate_values(Function &function) {
  run_passes(function,
             "sroa,early-cse<memssa>,sccp,simplifycfg,gvn<no-pre;no-load-pre>,instsimplify,dse,"
             "adce,simplifycfg");
}

void remove_unused(Module &module) { run_passes(module, "globaldce"); }

} // namespace scythe::frontend
