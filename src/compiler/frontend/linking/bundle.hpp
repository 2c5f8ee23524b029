// A bundle is an object's share of the kernels that span files: its SYCL_EXTERNAL functions, and
// its kernels that call another file's. It is bitcode, in a section that is never loaded. The
// system's linker joins those sections, so its output holds the bundles of just the objects and
// archive members that it took.
#pragma once

#include "compiler/frontend/options.hpp"
#include "compiler/frontend/source_kernel.hpp"

#include <memory>

namespace llvm {
class LLVMContext;
} // namespace llvm

namespace scythe::frontend {

inline constexpr llvm::StringLiteral bundle_section = ".scythe.bundles";

/// Stores `bundle`, which holds the extracted `kernels`, in the host's object.
void attach_bundle(llvm::Module &host, llvm::Module &bundle, llvm::ArrayRef<SourceKernel> kernels,
                   const Options &options);

struct JoinedBundles {
  /// Only the kernels are external.
  std::unique_ptr<llvm::Module> code;
  /// It declares the keys and device globals, and has nothing else.
  std::unique_ptr<llvm::Module> host;
  std::vector<SourceKernel> kernels;
};

/// Links the bundles in a program's section, and adds to `options` those they were compiled with.
llvm::Expected<JoinedBundles> join_bundles(llvm::StringRef section, llvm::LLVMContext &context,
                                           Options &options);

} // namespace scythe::frontend
