// Errors and output, which the host reads when the launch has ended.

#include <scythe/abi/spirv_image.hpp>

using namespace scythe::abi;

namespace {

/// With a null `entry` it only measures. Returns the offset of the next word.
std::uint32_t put_text(std::uint64_t *entry, std::uint32_t offset, const char *text) {
  std::uint32_t bytes = 0;
  for (char letter = 1; letter != '\0'; ++bytes) {
    letter = text ? text[bytes] : '\0';
    if (entry)
      reinterpret_cast<char *>(entry + offset)[bytes] = letter;
  }
  return offset + (bytes + 7) / 8;
}

/// Likewise. Returns the entry's size.
[[gnu::noinline]] std::uint32_t put_entry(std::uint64_t *entry, const char *format,
                                          const std::uint64_t *arguments, std::uint32_t count) {
  std::uint32_t size = put_text(entry, 1, format);
  FormatScanner scanner(format);
  for (std::uint32_t index = 0; index < count; ++index) {
    if (scanner.next() == 's') {
      size = put_text(entry, size, reinterpret_cast<const char *>(arguments[index]));
      continue;
    }
    if (entry)
      entry[size] = arguments[index];
    ++size;
  }
  if (entry)
    entry[0] = size;
  return size;
}

} // namespace

extern "C" {

[[gnu::noinline]] void __scythe_spirv_raise(SpirvOutbox *outbox, const char *message) {
  ErrorRecord &record = outbox->error;
  if (__atomic_exchange_n(&record.raised, 1, __ATOMIC_RELAXED) != 0)
    return;
  // The message starts as zeros.
  for (std::uint32_t index = 0; index + 1 < sizeof record.message && message[index]; ++index)
    record.message[index] = message[index];
}

/// Returns the number of arguments, as CUDA's does.
[[gnu::noinline]] int __scythe_spirv_print(SpirvOutbox *outbox, const char *format,
                                           const std::uint64_t *arguments, std::uint32_t count) {
  // Claims stop once the log is full, so that their sum cannot wrap round.
  if (!format || *static_cast<volatile std::uint32_t *>(&outbox->log_overflowed))
    return -1;
  auto *log = reinterpret_cast<std::uint64_t *>(outbox + 1);
  const std::uint32_t size = put_entry(nullptr, format, arguments, count);
  const std::uint64_t start = __atomic_fetch_add(&outbox->log_size, size, __ATOMIC_RELAXED);
  if (start + size <= outbox->log_capacity) {
    put_entry(log + start, format, arguments, count);
    return static_cast<int>(count);
  }
  if (start < outbox->log_capacity)
    log[start] = 0;
  outbox->log_overflowed = 1;
  return -1;
}
}
