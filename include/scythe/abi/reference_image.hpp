// The stored form of the "reference" image: for each of the module's kernels, 64 bits that count
// the bytes of private variables which its host code keeps on the stack. It need not be aligned.
#pragma once

#include <cstdint>

namespace scythe::abi {

inline constexpr char reference_target[] = "reference";

/// A module has no such image unless one of its kernels has more than this.
inline constexpr std::uint64_t unlisted_private_bytes = 256 << 10;

} // namespace scythe::abi
