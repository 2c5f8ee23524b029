// Small things that the runtime and its tools do with text.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <string>
#include <string_view>

namespace scythe {

/// Empty if it is not set.
inline std::string_view environment_variable(const char *name) {
  const char *value = std::getenv(name);
  return value != nullptr ? value : "";
}

inline std::string_view trimmed(std::string_view text) {
  constexpr std::string_view spaces = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
  return text.substr(0, text.find_last_not_of(spaces) + 1);
}

/// Without the spaces around it, and with ASCII letters in lower case.
inline std::string folded(std::string_view text) {
  std::string result(trimmed(text));
  for (char &letter : result)
    letter += letter >= 'A' && letter <= 'Z' ? 'a' - 'A' : 0;
  return result;
}

template <typename Texts> std::string joined(const Texts &texts, std::string_view separator) {
  std::string result;
  bool is_first = true;
  for (const auto &text : texts) {
    result.append(is_first ? "" : separator).append(text);
    is_first = false;
  }
  return result;
}

inline std::string hexadecimal(unsigned char byte) {
  constexpr char digits[] = "0123456789abcdef";
  return {digits[byte / 16], digits[byte % 16]};
}

/// The length of the UTF-8 character that starts `text`, or 0 if its bytes are not one.
inline std::size_t character_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  const std::size_t length = std::countl_one(lead);
  if (length == 0)
    return 1;
  if (length == 1 || length > 4 || length > text.size())
    return 0;
  char32_t code = lead & 0x7F >> length;
  for (const char next : text.substr(1, length - 1)) {
    if ((next & 0xC0) != 0x80)
      return 0;
    code = code << 6 | (next & 0x3F);
  }
  constexpr char32_t least[] = {0x80, 0x800, 0x10000};
  const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
  return code >= least[length - 2] && code <= 0x10FFFF && !is_surrogate ? length : 0;
}

/// JSON must be UTF-8, so any other byte becomes the replacement character.
inline std::string json_string(std::string_view text) {
  std::string quoted = "\"";
  while (!text.empty()) {
    const char letter = text.front();
    const std::size_t length = character_length(text);
    if (letter == '"' || letter == '\\')
      quoted += {'\\', letter};
    else if (static_cast<unsigned char>(letter) < ' ')
      quoted += "\\u00" + hexadecimal(letter);
    else
      quoted += length != 0 ? text.substr(0, length) : "\\ufffd";
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return quoted + '"';
}

} // namespace scythe
