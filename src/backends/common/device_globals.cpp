#include "backends/common/device_globals.hpp"

#include <dlfcn.h>
#include <link.h>

namespace scythe::backend {
namespace {

/// The shared library that holds `address`; null for the main program, which never unloads.
const link_map *library_of(const void *address) {
  Dl_info symbol{};
  link_map *library = nullptr;
  dladdr1(address, &symbol, reinterpret_cast<void **>(&library), RTLD_DL_LINKMAP);
  return library && *library->l_name ? library : nullptr;
}

} // namespace

void *DeviceGlobals::address_of(const abi::DeviceGlobal &global) {
  const std::lock_guard lock(mutex_);
  auto found = copies_.find(global.host_address);
  if (found == copies_.end())
    found = copies_.emplace(global.host_address, create(global)).first;
  return found->second.data();
}

void DeviceGlobals::forget(const abi::ModuleDescriptor &module) {
  const std::lock_guard lock(mutex_);
  const link_map *library = copies_.empty() ? nullptr : library_of(&module);
  std::erase_if(copies_, [&](const auto &global) {
    const auto &[host_address, copy] = global;
    const bool leaves = library && library_of(host_address) == library;
    if (leaves)
      device_.deallocate(MemoryKind::device, copy.data(), copy.size());
    return leaves;
  });
}

std::span<std::byte> DeviceGlobals::create(const abi::DeviceGlobal &global) {
  void *storage = device_.allocate(MemoryKind::device, global.size, abi::device_global_alignment);
  if (!storage)
    throw Error(Error::Kind::memory_allocation, device_.info().name +
                                                    " has no room for a device_global of " +
                                                    std::to_string(global.size) + " bytes");
  const std::byte zero[1] = {};
  try {
    if (global.initial_value)
      run_now(device_, RowCopy{storage, global.initial_value, global.size});
    else
      run_now(device_, RowFill{storage, zero, global.size});
  } catch (...) {
    device_.deallocate(MemoryKind::device, storage, global.size);
    throw;
  }
  return {static_cast<std::byte *>(storage), global.size};
}

std::vector<void *> addresses_of_globals(Device &device, const abi::KernelDescriptor &descriptor) {
  std::vector<void *> addresses;
  for (const abi::DeviceGlobal &global : std::span(descriptor.globals, descriptor.global_count))
    addresses.push_back(device.address_of(global));
  return addresses;
}

void run_now(Device &device, const Work &work) {
  const std::unique_ptr<Stream> stream = device.create_stream();
  stream->wait(stream->run(work));
  if (const std::vector<Error> errors = stream->take_errors(); !errors.empty())
    throw Error(errors.front());
}

} // namespace scythe::backend
