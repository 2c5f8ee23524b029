// LLVM's part of the CPU lowering. It leaves out jump threading and loop unswitching, which move
// the places where lanes meet again, and widens no counter before it is known to be uniform. Nor
// does it remove partial redundancies, since a phi where lanes join would make their values vary.
#pragma once

#include <llvm/ADT/StringRef.h>

namespace scythe::cpu::pipeline {

// clang-format off
#define TIDY "instcombine<no-verify-fixpoint>,simplifycfg"

inline constexpr llvm::StringLiteral inline_small =
    "function(lower-expect,sroa,early-cse,simplifycfg),"
    "cgscc(inline,function-attrs,function(sroa,early-cse<memssa>," TIDY ")),globaldce";

inline constexpr llvm::StringLiteral inline_rest = "always-inline,globaldce,function(sroa,early-cse)";

inline constexpr llvm::StringLiteral optimise_scalars =
    "function(lower-constant-intrinsics," TIDY ","
    "loop-mssa(loop-instsimplify,loop-rotate,licm)," TIDY ","
    "loop(narrow-indvars,loop-deletion,loop-unroll-full),"
    "sroa,scalarizer<load-store>,gvn<no-pre;no-load-pre>,sccp,bdce," TIDY ","
    "loop(loop-unroll-full),sroa,correlated-propagation,dse,loop-mssa(licm),adce," TIDY ")";

inline constexpr llvm::StringLiteral tidy_body = "early-cse," TIDY ",loop-mssa(licm)";

inline constexpr llvm::StringLiteral unroll_on_request =
    "loop-unroll<no-partial;no-peeling;no-runtime;no-upperbound>,early-cse," TIDY;

/// The form that a `Schedule` needs.
inline constexpr llvm::StringLiteral structure =
    "lower-switch,fix-irreducible,unreachableblockelim,loop-simplify,lcssa";

/// A body that runs one work-item at a time can still use vectors in its own loops.
inline constexpr llvm::StringLiteral vectorise_loops =
    TIDY ",loop(indvars),shield-divisions,loop-vectorize";

inline constexpr llvm::StringLiteral tidy_vectors = "dce,early-cse<memssa>," TIDY ",adce,lcssa";

inline constexpr llvm::StringLiteral optimise_vectors =
    "always-inline,globaldce,function(sroa,early-cse<memssa>," TIDY ","
    "loop-mssa(loop-instsimplify,licm),loop(indvars),early-cse<memssa>,dse," TIDY ",div-rem-pairs)";

/// Gives each way out of a phase a loop of its own, where that takes little code.
inline constexpr llvm::StringLiteral separate_phases =
    "loop-mssa(simple-loop-unswitch<nontrivial>)," TIDY ",loop-mssa(licm),loop(indvars)," TIDY;

#undef TIDY
// clang-format on

} // namespace scythe::cpu::pipeline
