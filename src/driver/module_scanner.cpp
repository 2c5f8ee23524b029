#include "driver/module_scanner.hpp"

#include "driver/command.hpp"
#include "driver/refusal.hpp"
#include "driver/response_files.hpp"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Program.h>

#include <filesystem>

using namespace llvm;

namespace scythe::driver {
namespace {

constexpr const char *scanner_name = "clang-scan-deps";

bool is_this_program(StringRef name) {
  const ErrorOr<std::string> path = sys::findProgramByName(name);
  return path && sys::fs::equivalent(*path, "/proc/self/exe");
}

} // namespace

bool is_scanner_name(StringRef program) {
  return sys::path::filename(program).starts_with(scanner_name);
}

std::string find_scanner() {
  const std::string path =
      std::filesystem::weakly_canonical(SCYTHE_CLANG).replace_filename(scanner_name);
  if (!sys::fs::can_execute(path))
    throw Refusal("scanning for C++20 modules needs " + path +
                  "; install Debian's clang-tools-22, or set CMAKE_CXX_SCAN_FOR_MODULES to OFF");
  return path;
}

std::vector<std::string> scanner_arguments(std::span<char *> arguments, const std::string &prefix) {
  const auto dashes = find(arguments, StringRef("--"));
  if (arguments.end() - dashes < 2 || !is_this_program(dashes[1]))
    return {arguments.begin(), arguments.end()};

  BumpPtrAllocator storage;
  const Request request =
      read_request(expand_response_files({dashes + 2, arguments.end()}, storage));
  std::vector<std::string> rewritten(arguments.begin(), dashes + 1);
  rewritten.emplace_back(SCYTHE_CLANG);
  append_range(rewritten, clang_arguments(request, prefix));
  return rewritten;
}

} // namespace scythe::driver
