#pragma once

#include "compiler/cpu/body.hpp"
#include "compiler/kernel_ir/kernel.hpp"

namespace scythe::cpu {

llvm::FunctionType *body_type(llvm::LLVMContext &context);

/// With the axes of a body for `variant`.
KernelInfo turned_info(const llvm::Function &kernel, Variant variant);

/// Copies a kernel into a body for `variant`: queries become arguments or reads of the launch
/// context, with all that the variant says about their values, and `__scythe_raise` a return.
llvm::Function &specialise(llvm::Function &kernel, Variant variant);

/// Says that the closure of `kernel` is constant, and can be read anywhere.
void describe_closure(const llvm::Function &kernel, llvm::Argument &closure);

/// Says the same of both the closure and the launch context.
void describe_inputs(const llvm::Function &kernel, llvm::Argument &closure,
                     llvm::Argument &context);

} // namespace scythe::cpu
