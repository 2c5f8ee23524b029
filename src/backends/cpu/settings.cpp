#include "backends/cpu/settings.hpp"

#include "backends/cpu/machine.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>

namespace scythe::backend::cpu {
namespace {

constexpr unsigned max_threads = 4096;

std::string variable(const char *name) { return folded(environment_variable(name)); }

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

void read_check(Settings &settings) {
  const std::string text = variable("SCYTHE_CHECK");
  if (text.empty() || text == "0")
    return;
  if (text != "1")
    settings.problem = complaint("SCYTHE_CHECK", "set it to 1 or 0");
  else if (settings.path == Path::tuned)
    settings.problem = complaint("SCYTHE_CPU_PATH", "SCYTHE_CHECK needs it to be 'reference'");
  settings.checks = true;
  settings.path = Path::reference;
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
  read_check(settings);
  read_target(settings);
  return settings;
}

std::string level_name(unsigned level) {
  return level > 1 ? "x86-64-v" + std::to_string(level) : "x86-64";
}

} // namespace scythe::backend::cpu
