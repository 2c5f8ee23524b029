#include "compiler/cpu/analysis/shape.hpp"

#include <algorithm>
#include <bit>

namespace scythe::cpu {

LowBits LowBits::of(unsigned count, std::uint64_t value) {
  // Staying below 63 keeps sums of these clear of the sign.
  count = std::min(count, 62U);
  return {count, value & ((std::uint64_t{1} << count) - 1)};
}

std::optional<unsigned> Shape::varying_bits(unsigned width) const {
  if (!stride)
    return std::nullopt;
  const std::uint64_t last = low.value + static_cast<std::uint64_t>(*stride) * (width - 1);
  const unsigned bits = std::bit_width(low.value ^ last);
  return bits <= low.count ? std::optional(bits) : std::nullopt;
}

Shape meet(const Shape &a, const Shape &b) {
  if (a.is_varying() || a.stride != b.stride)
    return Shape::varying();
  const unsigned agreeing = std::countr_zero(a.low.value ^ b.low.value);
  return {a.stride, a.exact && b.exact, a.no_signed_wrap && b.no_signed_wrap,
          LowBits::of(std::min({a.low.count, b.low.count, agreeing}), a.low.value)};
}

} // namespace scythe::cpu
