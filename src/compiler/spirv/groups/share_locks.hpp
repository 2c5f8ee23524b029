#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace scythe::spirv {

/// For a kernel that takes a spin lock, and has no sub-group operations. In a device's vector, the
/// lane that got the lock would wait at the loop's exit for those that spin. So each failed attempt
/// goes round by a hub, and the holder runs on meanwhile. Loops must have one latch.
void share_locks(llvm::Function &kernel);

} // namespace scythe::spirv
