// Builds a message.
#pragma once

#include <sstream>
#include <string>

namespace scythe::compat {

template <typename... Parts> std::string text(const Parts &...parts) {
  std::ostringstream joined;
  joined.imbue(std::locale::classic());
  (joined << ... << parts);
  return joined.str();
}

} // namespace scythe::compat
