// Kernel IR: what extraction writes and every lowering reads.
//
// It is unoptimised LLVM IR with the host's data layout, in address space 0. A kernel is an
// external `void (ptr closure)` that runs one work-item; all other definitions are internal.
// There are no exceptions, indirect calls, recursion, inline assembly or mutable globals, and the
// only declarations are intrinsics, builtins.def, `printf` and the maths of libm.
#pragma once

#include <scythe/abi/descriptor.hpp>

#include <llvm/ADT/SmallVector.h>

#include <array>
#include <map>

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace scythe {

struct KernelInfo {
  abi::KernelKind kind = abi::KernelKind::nd_range;
  unsigned dimensions = 1;
  unsigned closure_size = 0;
  unsigned closure_alignment = 1;
  /// Zero where the kernel requires none.
  unsigned sub_group_size = 0;
  /// By axis; all zero where the kernel requires none.
  std::array<unsigned, 3> work_group_size{};
  abi::AspectSet aspects{};
  /// How many indices `__scythe_device_global` has.
  unsigned global_count = 0;
  /// A set of `abi::KernelFlag`.
  unsigned flags = 0;
  /// The 64-bit words of the closure that are the same in every launch, by their offsets.
  std::map<std::int64_t, std::uint64_t> known_words{};
};

/// Marks `function` as a kernel, with string attributes that lit tests can also write.
void set_kernel_info(llvm::Function &function, const KernelInfo &info);
KernelInfo kernel_info(const llvm::Function &kernel);
bool is_kernel(const llvm::Function &function);
llvm::SmallVector<llvm::Function *> kernels_of(llvm::Module &module);

} // namespace scythe
