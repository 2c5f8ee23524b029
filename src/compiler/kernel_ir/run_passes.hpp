#pragma once

#include <llvm/Analysis/TargetLibraryInfo.h>

namespace llvm {
class TargetMachine;
} // namespace llvm

namespace scythe {

/// With a C library, LLVM would turn `printf` into `puts`, and loops into calls that no device has.
llvm::TargetLibraryInfoImpl no_c_library(const llvm::Triple &triple);

/// Runs LLVM's passes, written as for `opt -passes=`, assuming no C function but `allowed`.
/// `narrow-indvars` is `indvars` without the widening of counters to 64 bits, `count-bits` is
/// `CountBits`, and `shield-divisions` must come before `loop-vectorize`.
void run_passes(llvm::Module &module, llvm::StringRef pipeline,
                llvm::TargetMachine *machine = nullptr, llvm::LibFunc allowed = llvm::NotLibFunc);
void run_passes(llvm::Function &function, llvm::StringRef pipeline,
                llvm::TargetMachine *machine = nullptr);

} // namespace scythe
