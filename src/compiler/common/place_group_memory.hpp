#pragma once

#include <cstdint>

namespace llvm {
class Function;
} // namespace llvm

namespace scythe {

/// Puts the kernel's static work-group memory before that of its local accessors, so that all of
/// it is reached from `__scythe_local_memory`. Returns the static part's size.
std::uint64_t place_group_memory(llvm::Function &kernel);

} // namespace scythe
