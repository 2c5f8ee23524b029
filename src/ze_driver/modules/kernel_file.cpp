// Reads scythe/abi/kernel_file.hpp.
#include "ze_driver/modules/native.hpp"

#include <scythe/abi/kernel_file.hpp>

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

namespace scythe::ze {
namespace {

[[noreturn]] void reject(const std::string &cause) {
  refuse(ZE_RESULT_ERROR_INVALID_NATIVE_BINARY, cause);
}

std::string_view library_in(std::string_view file) {
  const std::string_view magic(abi::kernel_file_magic, sizeof abi::kernel_file_magic);
  if (!file.starts_with(magic))
    reject(file.substr(0, 16).find(magic.substr(1, 3)) != std::string_view::npos
               ? "the kernel file has been changed as if it were text; copy and read it as binary"
               : "the module is not a kernel file; make one with scythe++ -fscythe-kernel-file");

  abi::KernelFileHeader header{};
  const bool has_header =
      file.copy(reinterpret_cast<char *>(&header), sizeof header) == sizeof header;
  if (header.version > abi::kernel_file_version)
    reject("the kernel file is in format " + std::to_string(header.version) +
           ", and this driver reads formats up to " + std::to_string(abi::kernel_file_version) +
           "; use the driver of the Scythe that wrote it");
  if (!has_header || header.library_bytes > file.size() - sizeof header)
    reject("the kernel file is cut short at " + std::to_string(file.size()) +
           " bytes; pass all of it, or write it again");
  const std::string_view library = file.substr(sizeof header, header.library_bytes);
  if (header.version == 0 || header.reserved != 0 ||
      abi::kernel_file_checksum(library) != header.library_checksum)
    reject("the kernel file is damaged; write it again");
  return library;
}

/// A shared library that is loaded from memory.
class Library {
public:
  Library(std::string_view bytes, backend::LibraryKernels &contents)
      : file_(memfd_create("scythe-kernels", MFD_CLOEXEC)) {
    if (file_ < 0 || write(file_, bytes.data(), bytes.size()) != std::ssize(bytes)) {
      close(file_);
      refuse(ZE_RESULT_ERROR_OUT_OF_HOST_MEMORY, "there is no room to load the kernel file");
    }
    services().divert(&contents);
    handle_ = dlopen(path().c_str(), RTLD_NOW | RTLD_LOCAL);
    services().divert(nullptr);
    if (handle_ == nullptr) {
      close(file_);
      reject(std::string("the kernel file does not load: ") + dlerror());
    }
  }
  Library(const Library &) = delete;
  Library &operator=(const Library &) = delete;

  ~Library() {
    dlclose(handle_);
    // A library that cannot be unloaded keeps its path, which no other may then have.
    if (dlopen(path().c_str(), RTLD_NOW | RTLD_NOLOAD) == nullptr)
      close(file_);
  }

  void *symbol(const char *name) const { return dlsym(handle_, name); }

private:
  std::string path() const { return "/proc/self/fd/" + std::to_string(file_); }

  const int file_;
  void *handle_ = nullptr;
};

class KernelFile final : public Module {
public:
  KernelFile(Device &device, std::string_view file)
      : Module(device, file), library_(library_in(file), contents_) {
    for (const auto &[name, kernel] : contents_.kernels)
      if (std::ranges::count(names, name) == 0)
        names.push_back(name);
    if (names.empty())
      reject("the kernel file has no kernels; its source must submit each one somewhere");
  }

  ~KernelFile() override {
    unload_functions();
    for (const abi::ModuleDescriptor *module : contents_.modules)
      device.worker.forget(*module);
  }

  std::span<std::byte> global(const char *name) override {
    const void *variable = library_.symbol(name);
    for (const backend::KernelRegistration &registration : registrations()) {
      const abi::KernelDescriptor &kernel = registration.descriptor();
      for (const abi::DeviceGlobal &global : std::span(kernel.globals, kernel.global_count))
        if (global.host_address == variable)
          return {static_cast<std::byte *>(device.worker.address_of(global)), global.size};
    }
    return {};
  }

private:
  std::vector<backend::KernelRegistration> registrations() const {
    std::vector<backend::KernelRegistration> all;
    for (const abi::ModuleDescriptor *module : contents_.modules)
      for (std::uint32_t index = 0; index < module->kernel_count; ++index)
        all.push_back({module, index});
    return all;
  }

  std::unique_ptr<Function> load(std::size_t index) override {
    const abi::Kernel &kernel =
        std::ranges::find(contents_.kernels, names[index], &backend::LibraryKernels::Named::name)
            ->kernel;
    std::vector<backend::KernelRegistration> own = registrations();
    std::erase_if(own, [&](const auto &each) { return each.descriptor().key != kernel.key; });
    return load_native_function(device, kernel, names[index], own);
  }

  backend::LibraryKernels contents_;
  Library library_;
};

} // namespace

std::shared_ptr<Module> load_kernel_file(Device &device, std::string_view file) {
  return std::make_shared<KernelFile>(device, file);
}

} // namespace scythe::ze
