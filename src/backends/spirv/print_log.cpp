#include "backends/spirv/print_log.hpp"

#include <scythe/abi/spirv_image.hpp>

#include <algorithm>
#include <bit>
#include <cstring>
#include <string>
#include <string_view>

namespace scythe::backend::spirv {
namespace {

/// Gives zeros and empty strings once the entry has ended.
class EntryReader {
public:
  explicit EntryReader(std::span<const std::uint64_t> words) : words_(words) {}

  std::uint64_t number() {
    const std::uint64_t word = words_.empty() ? 0 : words_.front();
    skip(1);
    return word;
  }

  std::string text() {
    const auto *start = reinterpret_cast<const char *>(words_.data());
    std::string result(start, strnlen(start, words_.size_bytes()));
    skip(result.size() / sizeof(std::uint64_t) + 1);
    return result;
  }

private:
  void skip(std::size_t count) { words_ = words_.subspan(std::min(count, words_.size())); }

  std::span<const std::uint64_t> words_;
};

bool has_any(std::string_view text, std::string_view letters) {
  return text.find_first_of(letters) != std::string_view::npos;
}

/// Writes text that has no conversion but "%%".
void print_text(std::string_view text, std::FILE *out) {
  for (std::size_t index = 0; index < text.size(); index += text[index] == '%' ? 2 : 1)
    std::fputc(text[index], out);
}

/// `conversion` runs from its '%' to its letter, and has no '*'.
void print_conversion(const std::string &conversion, EntryReader &entry, std::FILE *out) {
  const char letter = conversion.back();
  const auto is_one_of = [&](std::string_view letters) { return has_any({&letter, 1}, letters); };
  const std::string text = letter == 's' ? entry.text() : "";
  const std::uint64_t number = letter == 's' ? 0 : entry.number();
  const auto print = [&](auto value) { std::fprintf(out, conversion.c_str(), value); };

  // The C library would follow pointers for these, or look for arguments that are not there.
  if (has_any(conversion, letter == 's' ? "$lLqjzt" : "$Lq") || !is_one_of("diouxXcpsfFeEgGaA"))
    std::fputs(conversion.c_str(), out);
  else if (letter == 's')
    print(text.c_str());
  else if (letter == 'p')
    print(reinterpret_cast<void *>(number));
  else if (is_one_of("fFeEgGaA"))
    print(std::bit_cast<double>(number));
  else if (has_any(conversion, "ljzt"))
    print(number);
  else
    print(static_cast<unsigned>(number));
}

void print_entry(EntryReader entry, std::FILE *out) {
  const std::string format = entry.text();
  abi::FormatScanner scanner(format.c_str());
  const char *done = format.c_str();
  std::string conversion;
  while (const char letter = scanner.next()) {
    std::string_view piece(done, scanner.position());
    done = scanner.position();
    if (conversion.empty()) {
      print_text(piece.substr(0, piece.rfind('%')), out);
      piece.remove_prefix(piece.rfind('%'));
    }
    conversion += piece;
    if (letter != '*') {
      print_conversion(conversion, entry, out);
      conversion.clear();
      continue;
    }
    conversion.pop_back();
    if (const auto size = static_cast<int>(entry.number()); size < 0 && conversion.back() == '.')
      conversion.pop_back();
    else
      conversion += std::to_string(size);
  }
  print_text(done, out);
}

} // namespace

void print_log(std::span<const std::uint64_t> log, std::FILE *out) {
  if (log.empty())
    return;
  flockfile(out);
  for (; !log.empty() && log[0] != 0 && log[0] <= log.size(); log = log.subspan(log[0]))
    print_entry(EntryReader(log.subspan(1, log[0] - 1)), out);
  std::fflush(out);
  funlockfile(out);
}

} // namespace scythe::backend::spirv
