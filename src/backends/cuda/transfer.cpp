#include "backends/cuda/transfer.hpp"

#include <algorithm>
#include <cstring>
#include <vector>

namespace scythe::backend::cuda {
namespace {

/// The driver puts a copy of up to this size in the stream itself, without waiting.
constexpr std::size_t inline_copy_bytes = 64 << 10;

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

/// Fills by repeating a `Word`, if the pattern and the address allow that.
template <typename Word>
bool try_set(Result (*set)(Address, Word, std::size_t, StreamHandle), StreamHandle stream,
             void *destination, std::span<const std::byte> pattern, std::size_t bytes) {
  if (to_address(destination) % sizeof(Word) != 0 || pattern.size() % sizeof(Word) != 0 ||
      !std::equal(pattern.begin() + sizeof(Word), pattern.end(), pattern.begin()))
    return false;
  Word word{};
  std::memcpy(&word, pattern.data(), sizeof word);
  check(set(to_address(destination), word, bytes / sizeof word, stream), "fill memory");
  return true;
}

void repeat_on_host(std::byte *destination, std::span<const std::byte> pattern, std::size_t count) {
  while (count-- > 0)
    destination = std::ranges::copy(pattern, destination).out;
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

void enqueue_copy(StreamHandle stream, void *destination, const void *source, std::size_t bytes) {
  if (bytes == 0)
    return;
  // The driver does not promise that a copy within the host waits its turn.
  if (is_on_host(place_of(destination)) && is_on_host(place_of(source))) {
    check(driver().stream_wait(stream), "copy memory");
    std::memcpy(destination, source, bytes);
    return;
  }
  const Result result = driver().copy(to_address(destination), to_address(source), bytes, stream);
  if (result != Result::invalid_value) [[likely]]
    return check(result, "copy memory");

  // The driver refuses to run past the end of what was pinned, which may be part of an array.
  const void *pinned = place_of(source) == Place::pinned ? source : destination;
  const std::size_t first = place_of(pinned) == Place::pinned ? remainder_of(pinned).bytes : 0;
  if (first == 0 || first >= bytes)
    fail(result, "copy memory");
  enqueue_copy(stream, destination, source, first);
  enqueue_copy(stream, static_cast<std::byte *>(destination) + first,
               static_cast<const std::byte *>(source) + first, bytes - first);
}

void enqueue_fill(StreamHandle stream, void *destination, std::span<const std::byte> pattern,
                  std::size_t count) {
  const std::size_t bytes = pattern.size() * count;
  if (bytes == 0)
    return;
  auto *start = static_cast<std::byte *>(destination);
  if (is_on_host(place_of(destination))) {
    check(driver().stream_wait(stream), "fill memory");
    repeat_on_host(start, pattern, count);
    return;
  }
  if (try_set(driver().set_8, stream, destination, pattern, bytes) ||
      try_set(driver().set_16, stream, destination, pattern, bytes) ||
      try_set(driver().set_32, stream, destination, pattern, bytes))
    return;

  // Send a first stretch, then let the GPU double it until all is filled.
  const std::size_t repeats = std::clamp<std::size_t>(inline_copy_bytes / pattern.size(), 1, count);
  std::vector<std::byte> stretch(repeats * pattern.size());
  repeat_on_host(stretch.data(), pattern, repeats);
  enqueue_copy(stream, start, stretch.data(), stretch.size());
  for (std::size_t filled = stretch.size(); filled < bytes; filled *= 2)
    enqueue_copy(stream, start + filled, start, std::min(filled, bytes - filled));
}

void enqueue_prefetch(StreamHandle stream, DeviceHandle device, const void *address,
                      std::size_t bytes) {
  // It is only a hint, and some systems refuse it.
  if (bytes != 0 && place_of(address) == Place::managed)
    driver().prefetch(to_address(address), bytes, device, stream);
}

} // namespace scythe::backend::cuda
