// What the self-test's kernel and the host both compute.
#pragma once

#include <cstdint>

namespace scythe::layer {

inline constexpr std::uint32_t self_test_group_size = 32;

/// Integers and floats, all exact, so that every device must give the same bits.
inline std::uint32_t self_test_value(std::uint32_t input, std::uint32_t salt) {
  const float scaled = static_cast<float>(input % 1024) * 1.5F;
  return (input * 2654435761U ^ salt) + static_cast<std::uint32_t>(scaled);
}

} // namespace scythe::layer
