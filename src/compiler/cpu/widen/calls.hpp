#pragma once

#include "compiler/cpu/widen/emitter.hpp"

namespace scythe::cpu {

/// Widens a call to an intrinsic, to libm, or to a function that was not inlined.
Leaves widen_call(Emitter &out, llvm::CallInst &call);

/// If `call` is to the C library's maths, the name of that function for `double`.
llvm::StringRef maths_name(const llvm::CallInst &call);

/// Whether `call` has a vector form, so that it does not run lane by lane.
bool has_vector_form(const llvm::CallInst &call);

} // namespace scythe::cpu
