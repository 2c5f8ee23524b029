#include "runtime/kernels/registry.hpp"

#include "runtime/backend_building.hpp"
#include "runtime/backend_facets.hpp"
#include "runtime/devices/architecture.hpp"
#include "runtime/errors.hpp"
#include "runtime/graph/lane.hpp"
#include "runtime/immortal.hpp"
#include "runtime/kernels/blame.hpp"
#include "runtime/kernels/diversion.hpp"
#include "runtime/kernels/integrity.hpp"
#include "runtime/kernels/validate.hpp"
#include "runtime/native/object.hpp"
#include "runtime/process/exit.hpp"
#include "runtime/process/fork.hpp"
#include "runtime/process/libraries.hpp"
#include "runtime/process/loaded_objects.hpp"

#include <scythe/abi/checksum.hpp>

#include <algorithm>
#include <set>
#include <unordered_map>
#include <utility>

namespace scythe::runtime {
namespace {

constexpr const char *ignoring_kernels = "ignoring the compiled kernels of an object";

/// A kernel on one device. A key's `record` is the head of a list of these.
struct Prepared {
  Device *device;
  std::unique_ptr<backend::Kernel> kernel;
  std::unique_ptr<Prepared> next;
};

struct Module {
  /// Those that may have loaded something from it.
  std::set<Device *> devices;
  /// Until a kernel is first wanted, so that loading a program reads none of its images.
  std::optional<std::uint64_t> unchecked_images_sum;
};

struct Checksums {
  std::optional<std::uint64_t> descriptor;
  std::optional<std::uint64_t> images;
};

struct Registry {
  std::mutex mutex;
  std::unordered_map<const abi::ModuleDescriptor *, Module> modules;
  /// Why each of these cannot be trusted.
  std::unordered_map<const abi::ModuleDescriptor *, std::string> refusals;
  std::unordered_multimap<const abi::KernelKey *, backend::KernelRegistration> registrations;
  std::unordered_map<const void *, const abi::DeviceGlobal *> globals;
};

std::atomic<std::uint64_t> unload_count = 0;

const backend::Kernel *find_prepared(abi::KernelKey &key, const Device &device) {
  const void *head = std::atomic_ref(key.record).load(std::memory_order_acquire);
  for (const auto *entry = static_cast<const Prepared *>(head); entry; entry = entry->next.get())
    if (entry->device == &device)
      return entry->kernel.get();
  return nullptr;
}

std::unique_ptr<Prepared> as_list(void *record) {
  return std::unique_ptr<Prepared>(static_cast<Prepared *>(record));
}

/// Nobody can tell which kernels an unreadable module holds, so its whole library is refused.
/// The registry is locked.
void check_integrity(const abi::Kernel &kernel,
                     std::span<const backend::KernelRegistration> candidates) {
  Registry &registry = immortal<Registry>();
  for (const auto &[module, index] : candidates)
    if (const auto sum = std::exchange(registry.modules[module].unchecked_images_sum, {}))
      if (std::string flaw = check_images(*module, *sum); !flaw.empty())
        registry.refusals.emplace(module, std::move(flaw));

  for (const auto &[module, flaw] : registry.refusals)
    if (std::ranges::count(candidates, module, &backend::KernelRegistration::module) != 0 ||
        LoadedObjects().object_around(module).contains(kernel.signature))
      fail(errc::build, "kernel '", name_in(kernel.signature), "': the compiled kernels of ",
           LoadedObjects().path_around(module), " ", flaw);
}

std::unique_ptr<backend::Kernel> adopt(const NativeKey &key, Device &device) {
  backend::Interop *interop = device.driver().interop();
  if (interop == nullptr)
    fail(errc::kernel_not_supported, device.info().name, " cannot run a native kernel");
  return interop->adopt_kernel(key.object->handle());
}

/// Throws if the device lacks what they require.
std::vector<backend::KernelRegistration> candidates_for(const abi::Kernel &kernel, Device &device) {
  Registry &registry = immortal<Registry>();
  std::unique_lock lock(registry.mutex);
  std::vector<backend::KernelRegistration> candidates;
  for (auto [it, end] = registry.registrations.equal_range(kernel.key); it != end; ++it) {
    candidates.push_back(it->second);
    registry.modules[it->second.module].devices.insert(&device);
  }
  check_integrity(kernel, candidates);

  // A driver may load libraries, whose constructors would want the lock.
  lock.unlock();
  if (!candidates.empty())
    check_requirements(kernel, candidates.front(), device);
  return candidates;
}

[[gnu::noinline]] const backend::Kernel &prepare(const abi::Kernel &kernel, Device &device) {
  check_not_forked();
  // The globals that the kernel will use exist by now.
  const LibraryUse library = use_library_of(kernel.signature);
  watch_for_exit();

  const std::vector<backend::KernelRegistration> candidates = candidates_for(kernel, device);
  const auto load = [&] {
    for (const backend::KernelRegistration &candidate : candidates)
      publish_architecture(candidate.descriptor(), device.driver());
    return kernel.entry != nullptr
               ? device.driver().prepare(kernel, name_in(kernel.signature), candidates)
               : adopt(static_cast<NativeKey &>(*kernel.key), device);
  };
  auto loaded = call_backend([&] { return on_behalf_of(kernel, load); });

  const std::lock_guard lock(immortal<Registry>().mutex);
  if (const backend::Kernel *rival = find_prepared(*kernel.key, device))
    return *rival;
  const std::atomic_ref record(kernel.key->record);
  auto *entry = new Prepared{&device, std::move(loaded), as_list(record.load())};
  record.store(entry, std::memory_order_release);
  return *entry->kernel;
}

void register_module(const abi::ModuleDescriptor &module, Checksums sums, void *object) {
  std::string flaw = check_descriptor(module, sums.descriptor);
  if (diversion != nullptr) {
    if (!flaw.empty())
      fail(errc::build, "they ", flaw);
    return diversion->modules.push_back(&module);
  }

  Registry &registry = immortal<Registry>();
  const std::lock_guard lock(registry.mutex);
  if (registry.modules.contains(&module) || registry.refusals.contains(&module))
    return;
  add_module_of_library(&module, object);
  if (!flaw.empty()) {
    registry.refusals.emplace(&module, std::move(flaw));
    return;
  }
  registry.modules[&module].unchecked_images_sum = sums.images;
  for (std::uint32_t index = 0; index < module.kernel_count; ++index) {
    const abi::KernelDescriptor &kernel = module.kernels[index];
    registry.registrations.emplace(kernel.key, backend::KernelRegistration{&module, index});
    for (const abi::DeviceGlobal &global : std::span(kernel.globals, kernel.global_count))
      registry.globals.emplace(global.host_address, &global);
  }
}

void unregister_module(const abi::ModuleDescriptor &module) {
  remove_module_of_library(&module);
  Registry &registry = immortal<Registry>();
  std::unique_lock lock(registry.mutex);
  registry.refusals.erase(&module);
  const auto entry = registry.modules.extract(&module);
  if (!entry)
    return;

  // Another module may share a key. Its kernel is simply prepared again.
  std::vector<std::unique_ptr<Prepared>> unloaded;
  for (const abi::KernelDescriptor &kernel : std::span(module.kernels, module.kernel_count)) {
    for (auto [it, end] = registry.registrations.equal_range(kernel.key); it != end;)
      it = it->second.module == &module ? registry.registrations.erase(it) : std::next(it);
    for (const abi::DeviceGlobal &global : std::span(kernel.globals, kernel.global_count))
      registry.globals.erase(global.host_address);
    unloaded.push_back(as_list(std::atomic_ref(kernel.key->record).exchange(nullptr)));
  }
  lock.unlock();

  if (is_forked_child()) {
    std::ranges::move(unloaded, std::back_inserter(immortal<decltype(unloaded)>()));
    return;
  }
  if (std::ranges::any_of(unloaded, [](const auto &list) { return list != nullptr; }))
    for (const auto &lane : Lane::all())
      lane->issued().wait();
  ++unload_count;
  unloaded.clear();
  for (Device *device : entry.mapped().devices)
    device->driver().forget(module);
}

} // namespace

NativeKey::~NativeKey() { as_list(record).reset(); }

std::string_view name_in(std::string_view signature) {
  constexpr std::string_view introduction = "Name = ";
  signature.remove_prefix(signature.find(introduction) + introduction.size());
  return signature.substr(0, signature.rfind(']'));
}

std::string symbol_of(const abi::Kernel &kernel) {
  Registry &registry = immortal<Registry>();
  const std::lock_guard lock(registry.mutex);
  const auto found = registry.registrations.find(kernel.key);
  return found != registry.registrations.end() ? found->second.descriptor().symbol : "";
}

const backend::Kernel &prepared_kernel(const abi::Kernel &kernel, Device &device) {
  const backend::Kernel *known = find_prepared(*kernel.key, device);
  return known != nullptr ? *known : prepare(kernel, device);
}

void check_code(const abi::Kernel &kernel, Device &device) {
  const LibraryUse library = use_library_of(kernel.signature);
  auto *builder = dynamic_cast<backend::BuildsKernels *>(&device.driver());
  const auto ask = [&] {
    return builder->check_code(name_in(kernel.signature), candidates_for(kernel, device));
  };
  if (builder == nullptr || kernel.entry == nullptr || !call_backend(ask))
    prepared_kernel(kernel, device);
}

void build_kernel(const abi::Kernel &kernel, Device &device) {
  const backend::Kernel &prepared = prepared_kernel(kernel, device);
  const LibraryUse library = use_library_of(kernel.signature);
  if (auto *builder = dynamic_cast<backend::BuildsKernels *>(&device.driver()))
    call_backend([&] { builder->finish_building(prepared); });
}

std::uint64_t kernel_unload_count() { return unload_count; }

void *address_of_global(const void *variable, std::size_t size, Device &device) {
  // If no kernel uses it, the variable itself is the only record of its initial value.
  abi::DeviceGlobal global{const_cast<void *>(variable), variable, size};
  {
    Registry &registry = immortal<Registry>();
    const std::lock_guard lock(registry.mutex);
    if (const auto known = registry.globals.find(variable); known != registry.globals.end())
      global = *known->second;
  }
  return call_backend([&] { return device.driver().address_of(global); });
}

} // namespace scythe::runtime

using namespace scythe::runtime;

void __scythe_register_module(const scythe::abi::ModuleDescriptor *module) noexcept {
  print_errors_of(ignoring_kernels, [&] { register_module(*module, {}, nullptr); });
}

void __scythe_register_checked_module(const scythe::abi::ModuleDescriptor *module,
                                      std::uint64_t descriptor_sum, std::uint64_t images_sum,
                                      void *object) noexcept {
  print_errors_of(ignoring_kernels,
                  [&] { register_module(*module, {descriptor_sum, images_sum}, object); });
}

void __scythe_unregister_module(const scythe::abi::ModuleDescriptor *module) noexcept {
  // At exit nothing is unmapped, so kernels stay loaded for the destructors that still want them.
  if (!is_exiting())
    print_errors_of("while unloading kernels", [&] { unregister_module(*module); });
}
