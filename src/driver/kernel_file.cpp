// Writes scythe/abi/kernel_file.hpp.
#include "driver/kernel_file.hpp"

#include "driver/refusal.hpp"

#include <scythe/abi/kernel_file.hpp>

#include <sys/wait.h>
#include <unistd.h>

#include <cstring>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace scythe::driver {
namespace {

void put_header_on(const std::string &path) {
  if (!std::filesystem::is_regular_file(path))
    return;
  const std::string library =
      (std::ostringstream() << std::ifstream(path, std::ios::binary).rdbuf()).str();
  abi::KernelFileHeader header{
      {}, abi::kernel_file_version, 0, library.size(), abi::kernel_file_checksum(library)};
  std::memcpy(header.magic, abi::kernel_file_magic, sizeof header.magic);

  // A new file, since the library was executable.
  std::filesystem::remove(path);
  std::ofstream file(path, std::ios::binary);
  file.write(reinterpret_cast<const char *>(&header), sizeof header) << library << std::flush;
  if (library.empty() || !file) {
    std::filesystem::remove(path);
    throw Refusal("cannot write the kernel file '" + path + "'");
  }
}

} // namespace

void fork_for_kernel_file(const std::string &path) {
  const pid_t child = fork();
  if (child == 0)
    return;
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) != child)
    throw Refusal(std::string("cannot run Clang: ") + std::strerror(errno));
  if (status == 0)
    put_header_on(path);
  std::exit(WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_FAILURE);
}

} // namespace scythe::driver
