#include "backends/cuda/transfer.hpp"

#include <algorithm>
#include <climits>
#include <cstring>
#include <vector>

namespace scythe::backend::cuda {
namespace {

/// The driver puts a copy of up to this size in the stream itself, without waiting.
constexpr std::size_t inline_copy_bytes = 64 << 10;
constexpr std::size_t max_pitch = INT_MAX;

enum class Place { pageable, pinned, managed, device };

Place place_of(const void *address) {
  unsigned type = 0;
  unsigned is_managed = 0;
  PointerAttribute attributes[] = {PointerAttribute::memory_type, PointerAttribute::is_managed};
  void *answers[] = {&type, &is_managed};
  check(driver().pointer_attributes(2, attributes, answers, to_address(address)),
        "identify an address");
  if (is_managed)
    return Place::managed;
  return type == 0 ? Place::pageable : type == memory_type_host ? Place::pinned : Place::device;
}

bool is_on_host(Place place) { return place == Place::pageable || place == Place::pinned; }

/// False if the driver will not take the rows as one, as when only some of them are pinned.
bool try_copy_box(StreamHandle stream, const RowCopy &copy) {
  if (std::max(copy.to.row_pitch, copy.from.row_pitch) > max_pitch)
    return false;
  const BoxCopy box{side_of(copy.source, copy.from, copy.bytes),
                    side_of(copy.destination, copy.to, copy.bytes), copy.bytes, copy.to.per_plane,
                    copy.to.planes};
  const Result result = driver().copy_box(&box, stream);
  if (result != Result::invalid_value)
    check(result, "copy rows of memory");
  return result == Result::success;
}

void copy_row(StreamHandle stream, std::byte *destination, const std::byte *source,
              std::size_t bytes) {
  const Result result =
      driver().copy(cuda::to_address(destination), cuda::to_address(source), bytes, stream);
  if (result != Result::invalid_value) [[likely]]
    return check(result, "copy memory");

  // The driver refuses to run past the end of what was pinned, which may be part of an array.
  const void *pinned = place_of(source) == Place::pinned ? source : destination;
  const std::size_t first = place_of(pinned) == Place::pinned ? remainder_of(pinned).bytes : 0;
  if (first == 0 || first >= bytes)
    fail(result, "copy memory");
  copy_row(stream, destination, source, first);
  enqueue_copy(stream, {destination + first, source + first, bytes - first});
}

/// Whether the fill's pattern is one word of `size` bytes again and again, which may go there.
bool repeats_word(const RowFill &fill, std::size_t size) {
  const auto &pattern = fill.pattern;
  return to_address(fill.destination) % size == 0 && fill.rows.row_pitch % size == 0 &&
         pattern.size() % size == 0 &&
         std::equal(pattern.begin() + size, pattern.end(), pattern.begin());
}

/// Fills the first plane or just the first row with a `Word`, and returns the number of rows.
template <typename Word>
std::size_t set_words(Result (*set)(Address, Word, std::size_t, StreamHandle),
                      Result (*set_rows)(Address, std::size_t, Word, std::size_t, std::size_t,
                                         StreamHandle),
                      StreamHandle stream, const RowFill &fill) {
  Word word{};
  std::memcpy(&word, fill.pattern.data(), sizeof word);
  const Address start = to_address(fill.destination);
  const std::size_t words = fill.pattern.size() * fill.count / sizeof word;
  const std::size_t rows = fill.rows.row_pitch <= max_pitch ? fill.rows.per_plane : 1;
  check(rows == 1 ? set(start, word, words, stream)
                  : set_rows(start, fill.rows.row_pitch, word, words, rows, stream),
        "fill memory");
  return rows;
}

void repeat_on_host(std::byte *destination, std::span<const std::byte> pattern, std::size_t count) {
  while (count-- > 0)
    destination = std::ranges::copy(pattern, destination).out;
}

/// Sends a first stretch, then lets the GPU double it until the row is full.
void fill_first_row(StreamHandle stream, const RowFill &fill) {
  auto *start = static_cast<std::byte *>(fill.destination);
  const std::size_t bytes = fill.pattern.size() * fill.count;
  const std::size_t repeats =
      std::clamp<std::size_t>(inline_copy_bytes / fill.pattern.size(), 1, fill.count);
  std::vector<std::byte> stretch(repeats * fill.pattern.size());
  repeat_on_host(stretch.data(), fill.pattern, repeats);
  enqueue_copy(stream, {start, stretch.data(), stretch.size()});
  for (std::size_t filled = stretch.size(); filled < bytes; filled *= 2)
    enqueue_copy(stream, {start + filled, start, std::min(filled, bytes - filled)});
}

/// Returns how many rows it filled.
std::size_t start_fill(StreamHandle stream, const RowFill &fill) {
  if (repeats_word(fill, 1))
    return set_words(driver().set_8, driver().set_rows_8, stream, fill);
  if (repeats_word(fill, 2))
    return set_words(driver().set_16, driver().set_rows_16, stream, fill);
  if (repeats_word(fill, 4))
    return set_words(driver().set_32, driver().set_rows_32, stream, fill);
  fill_first_row(stream, fill);
  return 1;
}

} // namespace

Remainder remainder_of(const void *address) {
  Remainder remainder;
  Address start = 0;
  PointerAttribute attributes[] = {PointerAttribute::device, PointerAttribute::start,
                                   PointerAttribute::bytes};
  void *answers[] = {&remainder.device, &start, &remainder.bytes};
  check(driver().pointer_attributes(3, attributes, answers, to_address(address)),
        "identify an address");
  if (remainder.bytes != 0)
    remainder.bytes -= to_address(address) - start;
  return remainder;
}

BoxCopy::Side side_of(const void *address, const Rows &rows, std::size_t row_bytes) {
  const std::size_t pitch = std::max(rows.row_pitch, row_bytes);
  return {.memory_type = place_of(address) == Place::pageable ? memory_type_host : memory_type_any,
          .host = address,
          .device = to_address(address),
          .pitch = pitch,
          .height = std::max(rows.plane_pitch / pitch, rows.per_plane)};
}

void enqueue_copy(StreamHandle stream, const RowCopy &copy) {
  if (copy.bytes == 0)
    return;
  // The driver does not promise that a copy within the host waits its turn.
  if (is_on_host(place_of(copy.destination)) && is_on_host(place_of(copy.source))) {
    check(driver().stream_wait(stream), "copy memory");
    for (std::size_t row = 0; row < copy.to.count(); ++row)
      std::memcpy(copy.destination_of(row), copy.source_of(row), copy.bytes);
  } else if (copy.to.count() == 1 || !try_copy_box(stream, copy)) {
    for (std::size_t row = 0; row < copy.to.count(); ++row)
      copy_row(stream, copy.destination_of(row), copy.source_of(row), copy.bytes);
  }
}

void enqueue_fill(StreamHandle stream, const RowFill &fill) {
  const std::size_t bytes = fill.pattern.size() * fill.count;
  if (bytes == 0)
    return;
  const Rows &rows = fill.rows;
  auto *start = static_cast<std::byte *>(fill.destination);
  if (is_on_host(place_of(start))) {
    check(driver().stream_wait(stream), "fill memory");
    for (std::size_t row = 0; row < rows.count(); ++row)
      repeat_on_host(start + rows.offset_of(row), fill.pattern, fill.count);
    return;
  }

  // The GPU doubles the rows that are full, and then the planes.
  for (std::size_t full = start_fill(stream, fill); full < rows.per_plane; full *= 2) {
    const Rows more{std::min(full, rows.per_plane - full), 1, rows.row_pitch};
    enqueue_copy(stream, {start + full * rows.row_pitch, start, bytes, more, more});
  }
  for (std::size_t full = 1; full < rows.planes; full *= 2) {
    Rows more = rows;
    more.planes = std::min(full, rows.planes - full);
    enqueue_copy(stream, {start + full * rows.plane_pitch, start, bytes, more, more});
  }
}

bool needs_only_the_gpu(const RowCopy &copy) {
  const std::size_t last = copy.to.count() - 1;
  for (const void *address : {static_cast<const void *>(copy.destination), copy.source})
    if (place_of(address) == Place::pageable)
      return false;
  // Only the start of an array may have been pinned.
  return place_of(copy.destination_of(last) + copy.bytes - 1) != Place::pageable &&
         place_of(copy.source_of(last) + copy.bytes - 1) != Place::pageable &&
         !(is_on_host(place_of(copy.destination)) && is_on_host(place_of(copy.source)));
}

bool needs_only_the_gpu(const RowFill &fill) {
  return !is_on_host(place_of(fill.destination)) &&
         (repeats_word(fill, 1) || repeats_word(fill, 2) || repeats_word(fill, 4));
}

void enqueue_prefetch(StreamHandle stream, DeviceHandle device, const void *address,
                      std::size_t bytes) {
  // It is only a hint, and some systems refuse it.
  if (bytes != 0 && place_of(address) == Place::managed)
    driver().prefetch(to_address(address), bytes, device, stream);
}

} // namespace scythe::backend::cuda
