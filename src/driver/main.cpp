// scythe++: DPC++'s flags in, a Clang command out. It then becomes Clang, with no shell between.

#include "driver/command.hpp"
#include "driver/kernel_file.hpp"
#include "driver/module_scanner.hpp"
#include "driver/refusal.hpp"
#include "driver/response_files.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>

using namespace scythe::driver;

namespace {

constexpr const char *help = R"(usage: scythe++ [options] file...

Compiles SYCL 2020 programs. It takes Clang's options, DPC++'s, and these:

  -fsycl-targets=LIST           Any of x86-64-v3, x86-64-v4, nvptx64-nvidia-cuda,
                                nvidia_gpu_sm_NN and spir64, or none. By default: both CPU
                                levels, sm_75 and SPIR-V
  -Rpass=scythe                 Say how each kernel was vectorised
  -W[no-][error=]scythe-fallback
                                Report a kernel that a default target cannot run
  -fscythe-save-kernels=FOLDER  Keep the kernels' IR and images
  -fscythe-kernel-file          Write a native module for the Level Zero driver
  -fscythe-verify               Check the IR after every step of every lowering
  -fno-scythe-plugin            Compile as plain C++: kernels get only the CPU's reference path
  -###                          Print the commands instead of running them

For Clang's options, run: )" SCYTHE_CLANG " --help\n";

/// Links are followed, so `icpx` in any folder finds the toolchain.
std::string installation_prefix() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
}

/// Clang and the lowerings spend much of their time on the heap. Huge pages and a larger cache of
/// freed blocks save about a quarter of a compilation. The user's own settings come later, and win.
void tune_heap() {
  std::string tunables =
      "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=67108864:glibc.malloc.tcache_count=2000";
  if (const char *own = std::getenv("GLIBC_TUNABLES"))
    tunables += std::string(":") + own;
  setenv("GLIBC_TUNABLES", tunables.c_str(), /*overwrite=*/1);
}

/// Returns only if the program could not be started.
void execute(const std::string &program, const std::vector<std::string> &arguments) {
  std::vector<const char *> pointers = {program.c_str()};
  for (const std::string &argument : arguments)
    pointers.push_back(argument.c_str());
  pointers.push_back(nullptr);
  execv(program.c_str(), const_cast<char *const *>(pointers.data()));
}

[[noreturn]] void become(const std::string &program, const std::vector<std::string> &arguments) {
  execute(program, arguments);
  if (errno == E2BIG)
    execute(program, {write_response_file(arguments)});
  throw Refusal("cannot start " + program + ": " + std::strerror(errno) +
                "; install Debian's clang-22");
}

} // namespace

int main(int argc, char **argv) try {
  if (is_scanner_name(argv[0]))
    become(find_scanner(), scanner_arguments({argv + 1, argv + argc}, installation_prefix()));

  llvm::BumpPtrAllocator storage;
  const Request request = read_request(expand_response_files({argv + 1, argv + argc}, storage));
  if (request.wants_help) {
    std::fputs(help, stdout);
    return 0;
  }
  if (request.wants_version) {
    std::puts("Scythe " SCYTHE_VERSION);
    std::fflush(stdout);
  }

  const std::vector<std::string> arguments = clang_arguments(request, installation_prefix());
  if (request.wants_kernel_file && request.has_inputs_to_link && request.links_libraries &&
      !request.only_prints)
    fork_for_kernel_file(request.output);
  tune_heap();
  become(SCYTHE_CLANG, arguments);
} catch (const std::exception &error) {
  std::fprintf(stderr, "scythe++: error: %s\n", error.what());
  return 1;
}
