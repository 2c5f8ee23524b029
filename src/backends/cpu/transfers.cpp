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

/// Numbers the elements of all rows in order, and calls `visit(row, first, count)` for each
/// stretch of them that this thread takes.
template <typename Visit>
void for_each_stretch(Chunks &chunks, std::size_t per_unit, std::size_t per_row, const Rows &rows,
                      const Visit &visit) {
  chunks.for_each([&](std::uint64_t first, std::uint64_t last) {
    const std::size_t end = std::min(last * per_unit, per_row * rows.count());
    for (std::size_t at = first * per_unit; at < end;) {
      const std::size_t count = std::min(per_row - at % per_row, end - at);
      visit(at / per_row, at % per_row, count);
      at += count;
    }
  });
}

} // namespace

std::uint64_t Copy::units() const { return divide_up(bytes * to.count(), unit_bytes); }

void Copy::run(Chunks &chunks) const noexcept {
  for_each_stretch(chunks, unit_bytes, bytes, to,
                   [this](std::size_t row, std::size_t first, std::size_t length) {
                     std::memmove(destination_of(row) + first, source_of(row) + first, length);
                   });
}

std::uint64_t Fill::units() const {
  return pattern.empty() ? 0 : divide_up(count * rows.count(), patterns_per_unit(*this));
}

void Fill::run(Chunks &chunks) const noexcept {
  if (pattern.empty())
    return;
  const bool is_one_byte =
      std::ranges::all_of(pattern, [this](std::byte byte) { return byte == pattern.front(); });
  const auto fill = [&](std::size_t row, std::size_t first, std::size_t length) {
    std::byte *start =
        static_cast<std::byte *>(destination) + rows.offset_of(row) + first * pattern.size();
    if (is_one_byte)
      std::memset(start, std::to_integer<int>(pattern.front()), length * pattern.size());
    else
      repeat(start, length * pattern.size(), pattern);
  };
  for_each_stretch(chunks, patterns_per_unit(*this), count, rows, fill);
}

} // namespace scythe::backend::cpu
