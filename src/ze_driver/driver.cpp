#include "ze_driver/driver.hpp"

#include "runtime/backend_interop.hpp"

#include <scythe/ze_scythe_module.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>

namespace scythe::ze {
namespace {

/// Those that take SPIR-V come before the CPU, because a client takes the first that suits it.
constexpr std::string_view backend_order[] = {"cuda", "opencl", "native_cpu"};

/// The items of a comma-separated variable, in lower case and without spaces.
std::vector<std::string> items_of(const char *variable) {
  const char *value = std::getenv(variable);
  std::vector<std::string> items(1);
  for (const unsigned char letter : std::string_view(value != nullptr ? value : ""))
    if (letter == ',')
      items.emplace_back();
    else if (std::isspace(letter) == 0)
      items.back() += static_cast<char>(std::tolower(letter));
  std::erase(items, "");
  return items;
}

[[noreturn]] void give_up(const std::string &cause) {
  // The loader would pass on only the code.
  std::fprintf(stderr, "libze_scythe: %s\n", cause.c_str());
  refuse(ZE_RESULT_ERROR_UNINITIALIZED, cause);
}

std::vector<std::string> choices_of(const char *variable, std::span<const std::string_view> known) {
  const std::vector<std::string> items = items_of(variable);
  const auto unknown = std::ranges::find_if(
      items, [&](const std::string &item) { return std::ranges::count(known, item) == 0; });
  if (unknown != items.end()) {
    std::string cause = variable + (" names '" + *unknown + "'; give it ");
    for (const std::string_view name : known)
      cause.append("'").append(name).append("', ");
    give_up(cause + "or nothing");
  }
  return items;
}

/// An empty list admits everything.
bool admits(const std::vector<std::string> &list, std::string_view item) {
  return list.empty() || std::ranges::count(list, item) != 0;
}

class Machine {
public:
  Machine() {
    const std::vector<std::string> wanted = choices_of("SCYTHE_ZE_BACKENDS", backend_order);
    for (const std::string_view name : backend_order)
      for (const backend::Backend &row : services().backends)
        if (row.name == name && admits(wanted, name))
          discover(row);
  }

  std::vector<Driver::Handle> drivers;
  std::vector<Device *> devices;

private:
  void discover(const backend::Backend &row) try {
    for (backend::Platform &platform : row.discover())
      add(std::move(platform));
  } catch (const backend::Error &) { // NOLINT(bugprone-empty-catch): it hides only its own devices
  }

  void add(backend::Platform platform) {
    const auto driver = std::make_shared<Driver>(std::move(platform));
    for (const auto &worker : driver->platform.devices) {
      const std::size_t number = seen_++;
      if (!admits(mask_, std::to_string(number)))
        continue;
      const bool is_gpu = poses_as_gpu_ || worker->info().type == backend::DeviceType::gpu;
      const auto device =
          std::make_shared<Device>(*driver, *worker, worker->info(), is_gpu, number);
      Handles<Device>::add(device);
      driver->devices.push_back(devices.emplace_back(device.get()));
    }
    const Driver::Handle handle = Handles<Driver>::add(driver);
    if (!driver->devices.empty())
      drivers.push_back(handle);
  }

  static constexpr std::string_view types[] = {"cpu", "gpu"};
  const bool poses_as_gpu_ = std::ranges::count(choices_of("SCYTHE_ZE_DEVICE_TYPE", types), "gpu");
  const std::vector<std::string> mask_ = items_of("ZE_AFFINITY_MASK");
  std::size_t seen_ = 0;
};

ze_driver_uuid_t uuid_of(const Driver &driver) {
  return {
      {'S', 'c', 'y', 't', 'h', 'e', static_cast<std::uint8_t>(driver.devices.front()->number)}};
}

void get_drivers(std::uint32_t *count, ze_driver_handle_t *handles) {
  const auto &drivers = immortal<Machine>().drivers;
  std::copy_n(drivers.begin(), room_for(drivers.size(), count, handles).size(), handles);
}

void initialise(ze_init_flags_t flags) {
  demand(flags != ZE_INIT_FLAG_VPU_ONLY && !immortal<Machine>().drivers.empty(),
         ZE_RESULT_ERROR_UNINITIALIZED);
}

/// What `zeInitDrivers` takes. Its flags are those of `zeInit`.
struct DriverTypes : ze_base_desc_t {
  ze_init_flags_t flags;
};

void initialise_drivers(std::uint32_t *count, ze_driver_handle_t *handles, DriverTypes *types) {
  initialise(required(types).flags);
  get_drivers(count, handles);
}

void get_api_version(ze_driver_handle_t driver, ze_api_version_t *version) {
  find<Driver>(driver);
  required(version) = ZE_API_VERSION_1_4;
}

void get_properties(ze_driver_handle_t handle, ze_driver_properties_t *properties) {
  const auto driver = find<Driver>(handle);
  cleared(properties).uuid = uuid_of(*driver);
  // The major version, the minor one, and 16 bits for the build.
  properties->driverVersion = 0x00'01'0000;
}

void get_ipc_properties(ze_driver_handle_t driver, ze_driver_ipc_properties_t *properties) {
  find<Driver>(driver);
  cleared(properties);
}

void get_extensions(ze_driver_handle_t driver, std::uint32_t *count,
                    ze_driver_extension_properties_t *properties) {
  static constexpr ze_driver_extension_properties_t extensions[] = {
      {ZE_SCYTHE_MODULE_NAME, ZE_SCYTHE_MODULE_VERSION},
      {ZE_GLOBAL_OFFSET_EXP_NAME, ZE_GLOBAL_OFFSET_EXP_VERSION_1_0},
      {ZE_IMAGE_COPY_EXT_NAME, ZE_IMAGE_COPY_EXT_VERSION_1_0},
      {ZE_IMAGE_MEMORY_PROPERTIES_EXP_NAME, ZE_IMAGE_MEMORY_PROPERTIES_EXP_VERSION_1_0},
      {ZE_PCI_PROPERTIES_EXT_NAME, ZE_PCI_PROPERTIES_EXT_VERSION_1_0},
  };
  find<Driver>(driver);
  std::copy_n(extensions, room_for(std::size(extensions), count, properties).size(), properties);
}

Device &device_named(const ze_scythe_device_t *name) {
  for (const Driver::Handle handle : immortal<Machine>().drivers)
    if (const auto driver = find<Driver>(handle);
        std::ranges::equal(uuid_of(*driver).id, required(name).driver.id) &&
        name->index < driver->devices.size())
      return *driver->devices[name->index];
  refuse(ZE_RESULT_ERROR_INVALID_ARGUMENT, "there is no such device");
}

void get_device_properties(const ze_scythe_device_t *name,
                           ze_scythe_device_properties_t *properties) {
  const backend::DeviceInfo &info = device_named(name).info;
  required(properties) = {info.vendor.c_str(), info.architecture.c_str(), info.knows_free_memory};
}

void get_free_memory(const ze_scythe_device_t *name, std::uint64_t *bytes) {
  required(bytes) = device_named(name).worker.free_memory_bytes();
}

void get_global(const ze_scythe_device_t *name, const void *global, void **address) {
  required(address) = device_named(name).worker.address_of(
      required(static_cast<const abi::DeviceGlobal *>(global)));
}

void forget_module(const void *module) {
  for (Device *device : immortal<Machine>().devices)
    device->worker.forget(*static_cast<const abi::ModuleDescriptor *>(module));
}

void get_extension_function(ze_driver_handle_t driver, const char *name, void **address) {
  const std::pair<std::string_view, void *> functions[] = {
      {"zeScytheGetDeviceProperties", reinterpret_cast<void *>(entry<get_device_properties>)},
      {"zeScytheGetFreeMemory", reinterpret_cast<void *>(entry<get_free_memory>)},
      {"zeScytheGetGlobal", reinterpret_cast<void *>(entry<get_global>)},
      {"zeScytheForgetModule", reinterpret_cast<void *>(&forget_module)},
      {"zeScytheGetLastError", reinterpret_cast<void *>(&last_error)},
  };
  find<Driver>(driver);
  required(address) = nullptr;
  for (const auto &[known, function] : functions)
    if (known == &required(name))
      *address = function;
  demand(*address != nullptr, ZE_RESULT_ERROR_INVALID_ARGUMENT, "there is no such function");
}

/// Not an `entry`, which would clear what it is to tell.
ze_result_t describe_last_error(ze_driver_handle_t, const char **text) {
  if (text == nullptr)
    return ZE_RESULT_ERROR_INVALID_NULL_POINTER;
  *text = last_error();
  return ZE_RESULT_SUCCESS;
}

} // namespace

backend::SpirvModules *Device::spirv_modules() const {
  return worker.interop() != nullptr ? worker.interop()->spirv_modules() : nullptr;
}

const backend::DriverServices &services() {
  static const backend::DriverServices *const lent =
      __scythe_driver_services(SCYTHE_INTERFACE_HASH);
  if (lent == nullptr)
    give_up("this process has the libscythe.so.1 of another build; use the driver beside that one");
  return *lent;
}

bool traces_launches() {
  static const bool is_wanted = std::ranges::count(items_of("SCYTHE_ZE_TRACE"), "1") != 0;
  return is_wanted;
}

std::uint64_t now() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

void fill(ze_global_dditable_t &table, ze_api_version_t version) {
  table.pfnInit = entry<initialise>;
  if (version >= ZE_MAKE_VERSION(1, 10))
    fill_after(table.pfnInit, 1, entry<initialise_drivers>);
}

void fill(ze_driver_dditable_t &table, ze_api_version_t version) {
  table.pfnGet = entry<get_drivers>;
  table.pfnGetApiVersion = entry<get_api_version>;
  table.pfnGetProperties = entry<get_properties>;
  table.pfnGetIpcProperties = entry<get_ipc_properties>;
  table.pfnGetExtensionProperties = entry<get_extensions>;
  table.pfnGetExtensionFunctionAddress = entry<get_extension_function>;
  if (version >= ZE_MAKE_VERSION(1, 6))
    fill_after(table.pfnGetExtensionFunctionAddress, 1, &describe_last_error);
}

} // namespace scythe::ze
