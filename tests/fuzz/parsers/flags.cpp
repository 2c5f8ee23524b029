// Any arguments, one to a line, either become a Clang command or are refused. Nothing is run.

#include "driver/command.hpp"
#include "driver/refusal.hpp"

#include <llvm/ADT/StringExtras.h>

using namespace scythe::driver;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *data, std::size_t size) {
  std::vector<std::string> lines;
  for (const llvm::StringRef line : llvm::split(llvm::toStringRef({data, size}), '\n'))
    lines.push_back(line.str());
  std::vector<const char *> arguments;
  arguments.reserve(lines.size());
  for (const std::string &line : lines)
    arguments.push_back(line.c_str());

  try {
    clang_arguments(read_request(arguments), "/prefix");
  } catch (const Refusal &refusal) {
    if (*refusal.what() == '\0')
      throw;
  }
  return 0;
}
