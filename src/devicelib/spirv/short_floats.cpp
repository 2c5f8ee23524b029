// Conversions of the 16-bit floating-point types, which OpenCL devices need not have.

#include <bit>
#include <cstdint>

namespace {

constexpr std::uint16_t half_infinity = 0x7c00;
constexpr std::uint16_t half_quiet = 0x0200;

/// `value / 2^shift`, to the nearest even. `shift` is at least 1.
template <typename Bits> Bits shift_and_round(Bits value, unsigned shift) {
  return (value + (Bits{1} << (shift - 1)) - 1 + (value >> shift & 1)) >> shift;
}

/// From a wider IEEE type with `Fraction` bits after the point, by integers alone.
template <int Fraction, typename Bits> std::uint16_t to_half(Bits bits) {
  constexpr int width = 8 * sizeof(Bits);
  constexpr int bias = (1 << (width - Fraction - 2)) - 1;
  constexpr Bits one = Bits{1} << Fraction;
  const std::uint16_t sign = bits >> (width - 16) & 0x8000;
  const Bits magnitude = bits << 1 >> 1;
  const int exponent = static_cast<int>(magnitude >> Fraction) - bias;

  if (magnitude > (2 * bias + 1) * one)
    return sign | half_infinity | half_quiet | (magnitude >> (Fraction - 10) & 0x3ff);
  if (exponent > 15)
    return sign | half_infinity;
  if (exponent >= -14)
    return sign | shift_and_round(magnitude - (bias - 15) * one, Fraction - 10);
  if (exponent < -25)
    return sign;
  return sign | shift_and_round(magnitude % one + one, Fraction - 24 - exponent);
}

} // namespace

extern "C" {

float __scythe_spirv_half_to_float(std::uint16_t bits) {
  const std::uint32_t magnitude = bits & 0x7fff;
  std::uint32_t wide = (magnitude << 13) + ((127 - 15) << 23);
  if (magnitude >= half_infinity)
    wide |= 0x7f800000 | (magnitude > half_infinity ? half_quiet << 13 : 0);
  else if (magnitude < 0x400)
    wide = std::bit_cast<std::uint32_t>(static_cast<float>(magnitude) * 0x1p-24F);
  return std::bit_cast<float>(wide | (bits & 0x8000U) << 16);
}

std::uint16_t __scythe_spirv_float_to_half(float value) {
  return to_half<23>(std::bit_cast<std::uint32_t>(value));
}

std::uint16_t __scythe_spirv_double_to_half(double value) {
  return to_half<52>(std::bit_cast<std::uint64_t>(value));
}

float __scythe_spirv_bfloat_to_float(std::uint16_t bits) {
  return std::bit_cast<float>(std::uint32_t{bits} << 16);
}

std::uint16_t __scythe_spirv_float_to_bfloat(float value) {
  const auto bits = std::bit_cast<std::uint32_t>(value);
  return bits << 1 > 0xff000000 ? bits >> 16 | 0x40 : shift_and_round(bits, 16);
}

/// An inexact first rounding is made odd, so that the second gives what one alone would.
std::uint16_t __scythe_spirv_double_to_bfloat(double value) {
  const auto nearest = static_cast<float>(value);
  auto bits = std::bit_cast<std::uint32_t>(nearest);
  if (nearest < value || nearest > value)
    bits = (bits - (__builtin_fabs(nearest) > __builtin_fabs(value))) | 1;
  return __scythe_spirv_float_to_bfloat(std::bit_cast<float>(bits));
}
}
