// How headers tell specialization constants apart. The plugin answers these calls.
#pragma once

#include <scythe/abi/kernel.hpp>

namespace scythe::abi {

#ifdef __SCYTHE_PLUGIN__
extern "C" {
/// A number other than zero that stands for the variable `id` on every device.
std::uint64_t __scythe_constant_key(const void *id) noexcept;

/// The keys that `entry` asks for, and then zero. Null if they are unknown.
const std::uint64_t *__scythe_constants_read_by(KernelEntry entry) noexcept;
}
#else
inline std::uint64_t __scythe_constant_key(const void *id) noexcept {
  return reinterpret_cast<std::uintptr_t>(id);
}
inline const std::uint64_t *__scythe_constants_read_by(KernelEntry) noexcept { return nullptr; }
#endif

} // namespace scythe::abi
