#include "driver/linker.hpp"

#include <unistd.h>

#include <filesystem>

namespace scythe::driver {
namespace {

bool is_program(const std::string &path) { return access(path.c_str(), X_OK) == 0; }

/// A path, or else a name to look for in PATH.
std::string chosen_linker(const LinkerChoice &choice) {
  std::string name = choice.path;
  if (name.empty() && choice.flavour.starts_with('/'))
    name = choice.flavour;
  if (name.empty())
    name = choice.flavour.empty() || choice.flavour == "ld" ? "ld" : "ld." + choice.flavour;
  if (name.find('/') != std::string::npos)
    return name;

  std::vector<std::filesystem::path> folders(choice.folders.begin(), choice.folders.end());
  std::error_code ignored;
  folders.push_back(std::filesystem::canonical(SCYTHE_CLANG, ignored).parent_path());
  for (const std::filesystem::path &folder : folders)
    if (is_program(folder / name))
      return folder / name;
  return name;
}

} // namespace

std::vector<std::string> linker_arguments(const LinkerChoice &choice, const std::string &prefix) {
  return {"--ld-path=" + prefix + "/lib/scythe/scythe-ld", "-Xlinker",
          "--real-linker=" + chosen_linker(choice)};
}

} // namespace scythe::driver
