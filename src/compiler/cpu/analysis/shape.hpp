// How a value differs from lane to lane.
#pragma once

#include <cstdint>
#include <optional>

namespace scythe::cpu {

/// The lowest `count` bits of a value are those of `value`.
struct LowBits {
  unsigned count = 0;
  std::uint64_t value = 0;

  static LowBits of(unsigned count, std::uint64_t value);
  bool operator==(const LowBits &) const = default;
};

/// Either varying, or strided: lane i holds lane 0's value plus i times the stride.
struct Shape {
  /// Absent for a varying value.
  std::optional<std::int64_t> stride;
  /// An inexact stride is a good guess, as for `i % n`. It serves addresses alone, and a test on
  /// scalars confirms it at run time; the lanes themselves are computed one for one.
  bool exact = false;
  /// The program's own `nsw` flags say that the lanes do not cross the signed limits.
  bool no_signed_wrap = false;
  /// Of lane 0.
  LowBits low;

  static Shape varying() { return {}; }
  static Shape uniform(LowBits low = {}) { return strided(0, low); }
  static Shape strided(std::int64_t stride, LowBits low = {}) {
    return {stride, true, stride == 0, low};
  }

  bool is_varying() const { return !stride; }
  bool is_uniform() const { return exact && stride == 0; }

  /// The least k such that all `width` lanes surely agree in every bit from k up, if one is known.
  std::optional<unsigned> varying_bits(unsigned width) const;

  bool operator==(const Shape &) const = default;
};

/// What holds of a value that has either shape.
Shape meet(const Shape &a, const Shape &b);

} // namespace scythe::cpu
