// Loads a library from a file in memory, so that no folder has to be writable and executable.
#include <scythe/compat/kernel.hpp>

#include "text.hpp"

#include <algorithm>
#include <cstring>
#include <dlfcn.h>
#include <elf.h>
#include <fstream>
#include <map>
#include <mutex>
#include <sys/mman.h>
#include <system_error>
#include <unistd.h>

namespace scythe::compat {
namespace {

/// The file of each library stays open, because the loader tells libraries apart by their paths.
struct Libraries {
  std::mutex mutex;
  std::map<void *, int> files;
};

Libraries &libraries() {
  static auto *const immortal = new Libraries;
  return *immortal;
}

std::string path_of(int file) { return text("/proc/self/fd/", file); }
std::string last_error() { return std::generic_category().message(errno); }

[[noreturn]] void refuse_library(const std::string &name, const std::string &reason) {
  refuse(text("cannot load the kernel library ", name, ": ", reason));
}

/// A linker puts the table of sections last. No more than `known_bytes` are read.
std::size_t size_of_image(const std::string &name, const char *image, std::size_t known_bytes) {
  Elf64_Ehdr header;
  if (known_bytes < sizeof header || std::strncmp(image, ELFMAG, SELFMAG) != 0 ||
      image[EI_CLASS] != ELFCLASS64)
    refuse_library(name, "it is no 64-bit shared library; build it with scythe++ -shared -fPIC");
  std::memcpy(&header, image, sizeof header);
  const std::size_t table_bytes = std::size_t{header.e_shentsize} * header.e_shnum;
  if (header.e_shoff > known_bytes || table_bytes > known_bytes - header.e_shoff)
    refuse_library(name, "it is cut short");
  return header.e_shoff + table_bytes;
}

kernel_library load(const std::string &name, std::string_view image) {
  const int file = memfd_create("kernel library", MFD_CLOEXEC);
  if (file < 0)
    refuse_library(name, last_error());
  const auto give_up = [&](const std::string &reason) {
    close(file);
    refuse_library(name, reason);
  };
  while (!image.empty()) {
    const ssize_t written = write(file, image.data(), image.size());
    if (written < 0 && errno != EINTR)
      give_up(last_error());
    image.remove_prefix(std::max<ssize_t>(written, 0));
  }
  void *handle = dlopen(path_of(file).c_str(), RTLD_NOW);
  if (handle == nullptr)
    give_up(dlerror());
  const std::lock_guard lock(libraries().mutex);
  libraries().files[handle] = file;
  return handle;
}

} // namespace

kernel_library load_kernel_library(const std::string &path) {
  const std::string name = text("'", path, "'");
  std::ifstream file(path, std::ios::binary);
  if (!file)
    refuse_library(name, last_error());
  std::ostringstream contents;
  contents << file.rdbuf();
  const std::string_view image = contents.view();
  size_of_image(name, image.data(), image.size());
  return load(name, image);
}

kernel_library load_kernel_library_mem(const char *image) {
  const std::string name = text("at ", static_cast<const void *>(image));
  return load(name, {image, size_of_image(name, image, image != nullptr ? PTRDIFF_MAX : 0)});
}

void unload_kernel_library(const kernel_library &library) {
  for (unsigned id = 0; id < device_count(); ++id)
    device_at(id).queues_wait_and_throw();
  std::unique_lock lock(libraries().mutex);
  const auto entry = libraries().files.extract(library);
  lock.unlock();
  if (!entry)
    refuse("cannot unload a kernel library that is not loaded");
  dlclose(library);
  // Some libraries cannot be unloaded, and keep their path.
  if (void *survivor = dlopen(path_of(entry.mapped()).c_str(), RTLD_NOW | RTLD_NOLOAD))
    dlclose(survivor);
  else
    close(entry.mapped());
}

void *find_symbol(const kernel_library &library, const std::string &name) {
  if (library == nullptr)
    refuse(text("cannot look for '", name, "' in a null kernel library; load one first"));
  void *address = dlsym(library, name.c_str());
  if (address == nullptr)
    refuse(text("the kernel library has no '", name, "'; it must be exported and extern \"C\""));
  return address;
}

} // namespace scythe::compat
