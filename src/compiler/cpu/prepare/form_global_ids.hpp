#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace scythe::cpu {

/// Replaces `group * local_size + local_id` by the global id, and `group_count * local_size` by the
/// global size. Code from CUDA asks that way, and mostly has no other use for its groups.
void form_global_ids(llvm::Function &kernel);

} // namespace scythe::cpu
