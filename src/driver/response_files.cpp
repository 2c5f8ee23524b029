#include "driver/response_files.hpp"

#include "driver/refusal.hpp"

#include <llvm/Support/CommandLine.h>
#include <llvm/Support/Errno.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/Program.h>

#include <sys/mman.h>

namespace scythe::driver {

std::vector<const char *> expand_response_files(std::span<char *> arguments,
                                                llvm::BumpPtrAllocator &storage) {
  llvm::SmallVector<const char *> expanded(arguments.begin(), arguments.end());
  llvm::cl::ExpansionContext context(storage, llvm::cl::TokenizeGNUCommandLine);
  if (llvm::Error error = context.expandResponseFiles(expanded))
    throw Refusal(toString(std::move(error)));
  return {expanded.begin(), expanded.end()};
}

std::string write_response_file(const std::vector<std::string> &arguments) {
  const int file = memfd_create("scythe-arguments", 0);
  if (file < 0)
    throw Refusal("cannot make a response file: " + llvm::sys::StrError());
  llvm::raw_fd_ostream stream(file, /*shouldClose=*/false);
  for (const std::string &argument : arguments) {
    llvm::sys::printArg(stream, argument, /*Quote=*/true);
    stream << '\n';
  }
  return "@/proc/self/fd/" + std::to_string(file);
}

} // namespace scythe::driver
