// Small things that the layer and scythe-ls do with text.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace scythe::layer {

/// Without the spaces around it, and with ASCII letters in lower case.
inline std::string folded(std::string_view text) {
  constexpr std::string_view spaces = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
  std::string result(text.substr(0, text.find_last_not_of(spaces) + 1));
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

inline std::string json_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\')
      quoted += {'\\', letter};
    else if (static_cast<unsigned char>(letter) < ' ')
      quoted += "\\u00" + hexadecimal(letter);
    else
      quoted += letter;
  }
  return quoted + '"';
}

} // namespace scythe::layer
