// The builtins that compute. They are the same inside a kernel and outside one.

#include <scythe/abi/builtins.hpp>

#include <bit>
#include <cmath>
#include <cstdlib>

using scythe::abi::Approximate;
using scythe::abi::MatrixElement;

namespace {

// Host code converts whole arrays, and the compiler's software routines are slow.
[[gnu::target("f16c")]] float widen_in_hardware(_Float16 value) { return value; }
[[gnu::target("f16c")]] _Float16 narrow_in_hardware(float value) {
  return static_cast<_Float16>(value);
}

} // namespace

float __scythe_half_to_float(std::uint16_t bits) noexcept {
  const auto value = std::bit_cast<_Float16>(bits);
  return __builtin_cpu_supports("f16c") ? widen_in_hardware(value) : static_cast<float>(value);
}

std::uint16_t __scythe_float_to_half(float value) noexcept {
  return std::bit_cast<std::uint16_t>(
      __builtin_cpu_supports("f16c") ? narrow_in_hardware(value) : static_cast<_Float16>(value));
}

std::uint16_t __scythe_double_to_half(double value) noexcept {
  return std::bit_cast<std::uint16_t>(static_cast<_Float16>(value));
}

// Host code refers to these, but `__scythe_has` keeps it from calling them.
std::uint32_t __scythe_dot_bytes(std::uint32_t, std::uint32_t, std::uint32_t, bool, bool) noexcept {
  __scythe_raise("the CPU has no instruction for products of bytes");
}

std::uint16_t __scythe_float_to_bfloat16(float) noexcept {
  __scythe_raise("the CPU has no instruction that makes a bfloat16");
}

std::uint32_t __scythe_permute_bytes(std::uint32_t, std::uint32_t, std::uint32_t) noexcept {
  __scythe_raise("the CPU has no warp instructions");
}

std::uint32_t __scythe_warp_shuffle(std::uint32_t, std::uint32_t, std::uint32_t, std::uint32_t,
                                    scythe::abi::WarpShuffle) noexcept {
  __scythe_raise("the CPU has no warp instructions");
}

void __scythe_multiply_tiles(void *, const void *, const void *, MatrixElement, MatrixElement,
                             std::uint32_t, std::uint32_t) noexcept {
  __scythe_raise("the CPU has no instructions for matrix tiles");
}

float __scythe_approximate(Approximate function, float x) noexcept {
  switch (function) {
  case Approximate::sin:
    return std::sin(x);
  case Approximate::cos:
    return std::cos(x);
  case Approximate::exp2:
    return std::exp2(x);
  case Approximate::log2:
    return std::log2(x);
  case Approximate::sqrt:
    return std::sqrt(x);
  case Approximate::rsqrt:
    return 1 / std::sqrt(x);
  case Approximate::reciprocal:
    return 1 / x;
  }
  std::abort();
}
