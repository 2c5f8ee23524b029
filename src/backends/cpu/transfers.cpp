#include "backends/cpu/transfers.hpp"

#include <cstring>

namespace scythe::backend::cpu {
namespace {

/// About as long to move as another thread takes to join in.
constexpr std::size_t unit_bytes = 128 * kib;

/// Repeats `pattern` by copying what is already written, in blocks that stay in the cache.
void repeat(std::byte *destination, std::size_t bytes, std::span<const std::byte> pattern) {
  constexpr std::size_t cached_bytes = 8 * kib;
  std::size_t block = pattern.size();
  std::memcpy(destination, pattern.data(), block);
  for (std::size_t done = block; done < bytes;) {
    std::memcpy(destination + done, destination, std::min(block, bytes - done));
    done += block;
    if (block < cached_bytes)
      block = done;
  }
}

std::size_t patterns_per_unit(const Fill &fill) {
  return divide_up(unit_bytes, fill.pattern.size());
}

} // namespace

std::uint64_t Copy::units() const { return divide_up(bytes, unit_bytes); }

void Copy::run(Chunks &chunks) const noexcept {
  chunks.for_each([this](std::uint64_t first, std::uint64_t last) {
    const std::size_t begin = first * unit_bytes;
    std::memmove(static_cast<std::byte *>(destination) + begin,
                 static_cast<const std::byte *>(source) + begin,
                 std::min(last * unit_bytes, bytes) - begin);
  });
}

std::uint64_t Fill::units() const {
  return pattern.empty() ? 0 : divide_up(count, patterns_per_unit(*this));
}

void Fill::run(Chunks &chunks) const noexcept {
  const bool is_one_byte =
      std::ranges::all_of(pattern, [this](std::byte byte) { return byte == pattern.front(); });
  chunks.for_each([&](std::uint64_t first, std::uint64_t last) {
    const std::size_t begin = first * patterns_per_unit(*this);
    const std::size_t end = std::min(last * patterns_per_unit(*this), count);
    std::byte *start = static_cast<std::byte *>(destination) + begin * pattern.size();
    const std::size_t bytes = (end - begin) * pattern.size();
    if (is_one_byte)
      std::memset(start, std::to_integer<int>(pattern.front()), bytes);
    else
      repeat(start, bytes, pattern);
  });
}

} // namespace scythe::backend::cpu
