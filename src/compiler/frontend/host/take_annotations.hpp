#pragma once

#include <scythe/abi/descriptor.hpp>

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SmallVector.h>

#include <optional>

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace scythe::frontend {

/// The arguments of a function's kernel attributes, as written.
struct Requirements {
  llvm::SmallVector<unsigned, 3> sub_group_size;
  llvm::SmallVector<unsigned, 3> work_group_size;
  std::optional<abi::AspectSet> aspects;
  llvm::SmallVector<unsigned, 3> known_words;
};

using Annotations = llvm::MapVector<llvm::Function *, Requirements>;

/// Reads and removes the annotations that stand for kernel attributes. Those that stand for
/// `SYCL_EXTERNAL` become an attribute of their function.
Annotations take_annotations(llvm::Module &host);

} // namespace scythe::frontend
