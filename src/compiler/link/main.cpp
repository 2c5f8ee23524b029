// scythe-ld: Clang runs it in place of the system's linker, with that linker's arguments and
// --real-linker=NAME. If the linked program has kernels that span files, it lowers them, and links
// again with their images.

#include "compiler/link/kernel_object.hpp"

#include <llvm/Support/CommandLine.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Program.h>

using namespace llvm;

namespace {

struct Link {
  std::string linker = "ld";
  std::string output = "a.out";
  SmallVector<StringRef> arguments;
};

Expected<Link> read_link(ArrayRef<const char *> arguments) {
  Link link;
  for (StringRef argument : arguments) {
    if (argument.consume_front("--real-linker=")) {
      link.linker = argument;
      continue;
    }
    if (!link.arguments.empty() && link.arguments.back() == "-o")
      link.output = argument;
    link.arguments.push_back(argument);
  }
  const ErrorOr<std::string> path = sys::findProgramByName(link.linker);
  if (!path)
    return createStringError("cannot find the linker '" + link.linker + "'");
  link.linker = *path;
  return link;
}

/// Returns the path of a new file, which lasts as long as `remover`.
Expected<std::string> write_temporary(StringRef extension, StringRef contents,
                                      FileRemover &remover) {
  SmallString<128> path;
  if (const std::error_code error = sys::fs::createTemporaryFile("scythe", extension, path))
    return createFileError(path, error);
  remover.setFile(path);
  if (const std::error_code error = sys::writeFileWithEncoding(path, contents))
    return createFileError(path, error);
  return std::string(path);
}

/// Returns the linker's exit status.
Expected<int> run(const Link &link) {
  SmallVector<StringRef> command = {link.linker};
  FileRemover response_file;
  std::string reference;
  if (sys::commandLineFitsWithinSystemLimits(link.linker, link.arguments)) {
    append_range(command, link.arguments);
  } else {
    std::string text;
    raw_string_ostream stream(text);
    for (const StringRef argument : link.arguments) {
      sys::printArg(stream, argument, /*Quote=*/true);
      stream << '\n';
    }
    if (Error error = write_temporary("rsp", text, response_file).moveInto(reference))
      return error;
    command.push_back(reference.insert(0, "@"));
  }
  std::string problem;
  const int status = sys::ExecuteAndWait(link.linker, command, std::nullopt, {}, 0, 0, &problem);
  if (status < 0)
    return createStringError(link.linker + ": " + problem);
  return status;
}

Expected<int> link_with_kernels(Link link, StringRef tool_directory) {
  Expected<int> status = run(link);
  if (!status || *status != 0)
    return status;

  // A build tool must not take a program without its kernels for a finished one.
  FileRemover unfinished(link.output);
  Expected<std::string> object = scythe::kernel_object_for(link.output, tool_directory);
  if (!object)
    return object.takeError();
  if (object->empty()) {
    unfinished.releaseFile();
    return 0;
  }

  FileRemover file;
  Expected<std::string> path = write_temporary("o", *object, file);
  if (!path)
    return path.takeError();
  unfinished.releaseFile();
  // It goes first, so that the libraries can supply what it needs.
  link.arguments.insert(link.arguments.begin(), *path);
  return run(link);
}

} // namespace

int main(int argc, char **argv) {
  const ExitOnError check("scythe++: error: ");
  BumpPtrAllocator storage;
  SmallVector<const char *> arguments(argv + 1, argv + argc);
  check(cl::ExpansionContext(storage, cl::TokenizeGNUCommandLine).expandResponseFiles(arguments));
  const std::string program = sys::fs::getMainExecutable(argv[0], &storage);
  return check(link_with_kernels(check(read_link(arguments)), sys::path::parent_path(program)));
}
