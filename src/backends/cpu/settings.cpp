#include "backends/cpu/settings.hpp"

#include "backends/cpu/machine.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdlib>

namespace scythe::backend::cpu {
namespace {

constexpr unsigned max_threads = 4096;

/// In lower case, without surrounding spaces. Empty if it is not set.
std::string variable(const char *name) {
  const char *text = std::getenv(name);
  std::string value = text != nullptr ? text : "";
  value.erase(0, value.find_first_not_of(" \t\r\n"));
  value.erase(value.find_last_not_of(" \t\r\n") + 1);
  for (char &letter : value)
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return value;
}

std::string complaint(const char *name, const std::string &advice) {
  return std::string(name) + " is '" + std::getenv(name) + "'; " + advice + ", or unset it";
}

void read_threads(Settings &settings) {
  const std::string text = variable("SCYTHE_THREADS");
  const char *end = text.data() + text.size();
  unsigned count = 0;
  if (std::from_chars(text.data(), end, count).ptr == end && count >= 1 && count <= max_threads)
    settings.threads = count;
  else if (!text.empty())
    settings.problem =
        complaint("SCYTHE_THREADS", "set it to a number from 1 to " + std::to_string(max_threads));
}

void read_path(Settings &settings) {
  const std::string text = variable("SCYTHE_CPU_PATH");
  if (text == "reference")
    settings.path = Path::reference;
  else if (text == "tuned")
    settings.path = Path::tuned;
  else if (!text.empty())
    settings.problem = complaint("SCYTHE_CPU_PATH", "set it to 'reference' or 'tuned'");
}

void read_target(Settings &settings) {
  const std::string text = variable("SCYTHE_CPU_TARGET");
  if (text == level_name(3))
    settings.level = std::min(settings.level, 3U);
  else if (text != level_name(4) && !text.empty())
    settings.problem = complaint("SCYTHE_CPU_TARGET", "set it to 'x86-64-v3' or 'x86-64-v4'");
}

} // namespace

Settings read_settings() {
  Settings settings;
  settings.threads = usable_cpu_count();
  settings.level = instruction_set_level();
  read_threads(settings);
  read_path(settings);
  read_target(settings);
  return settings;
}

std::string level_name(unsigned level) {
  return level > 1 ? "x86-64-v" + std::to_string(level) : "x86-64";
}

} // namespace scythe::backend::cpu
