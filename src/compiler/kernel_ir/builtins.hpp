// Recognising builtin calls in kernel IR.
#pragma once

#include <llvm/ADT/SmallVector.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>

#include <optional>

namespace llvm {
class IRBuilderBase;
} // namespace llvm

namespace scythe {

enum class Builtin {
#define SCYTHE_BUILTIN(name, kind) name,
#include "compiler/kernel_ir/builtins.def"
};

enum class BuiltinClass {
  /// Gives a work-item the same answer wherever it asks.
  query,
  /// Waits for other work-items, and orders memory.
  synchronising,
  /// Exchanges values among the active lanes.
  collective,
  effect,
};

BuiltinClass class_of(Builtin builtin);
/// Whether lanes of one sub-group meet at it: a collective, or a barrier for them alone.
bool is_sub_group_operation(Builtin builtin);
llvm::StringRef name_of(Builtin builtin);

std::optional<Builtin> builtin_of(const llvm::Function &function);

/// The builtin that `value` is a call to, if any.
std::optional<Builtin> called_builtin(const llvm::Value &value);

/// A snapshot, so the caller may replace the calls as it goes.
llvm::SmallVector<llvm::CallInst *> calls_to(Builtin builtin, llvm::Function &caller);
llvm::SmallVector<llvm::CallInst *> calls_to(Builtin builtin, llvm::Module &module);

/// Whether `value` is a barrier at which a whole work-group waits: its own, or the root barrier.
bool is_group_barrier(const llvm::Value &value);
llvm::SmallVector<llvm::CallInst *> group_barriers_in(llvm::Function &caller);

/// The builtins after which a work-item may see what others wrote.
inline constexpr Builtin ordering_builtins[] = {
    Builtin::work_group_barrier, Builtin::root_barrier, Builtin::sub_group_barrier,
    Builtin::masked_barrier,     Builtin::fence,        Builtin::atomic,
    Builtin::compare_exchange};

/// Tells the optimiser what it may and may not do with calls to a builtin's declaration.
void set_builtin_attributes(llvm::Function &declaration);

/// Inserts a call, and declares the builtin if the module has not yet.
llvm::CallInst *call_builtin(llvm::IRBuilderBase &builder, Builtin builtin, llvm::Type *result,
                             llvm::ArrayRef<llvm::Value *> arguments);

/// An argument that the builtin's contract makes constant.
template <typename T> T constant_argument(const llvm::CallInst &call, unsigned index) {
  return static_cast<T>(llvm::cast<llvm::ConstantInt>(call.getArgOperand(index))->getZExtValue());
}

} // namespace scythe
