#include "backends/level_zero/driver.hpp"

#include <strings.h>

#include <utility>

namespace scythe::backend::level_zero {

Driver::Driver(ze_driver_handle_t handle)
    : handle(handle),
      devices(list_of<ze_device_handle_t>([&](auto... list) { ze().DeviceGet(handle, list...); })) {
  auto properties = blank<ze_driver_properties_t>(ZE_STRUCTURE_TYPE_DRIVER_PROPERTIES);
  ze().DriverGetProperties(handle, &properties);
  uuid_ = properties.uuid;
  const std::uint32_t number = properties.driverVersion;
  version = std::to_string(number >> 24) + '.' + std::to_string(number >> 16 & 0xff) + '.' +
            std::to_string(number & 0xffff);

  void *own = handle;
  ze().TranslateHandle.attempt(ZEL_HANDLE_DRIVER, handle, &own);
  is_wrapped_by_loader = own != handle;

  // A switch for tests, as no other driver at hand lacks the extension.
  const char *modules = std::getenv("SCYTHE_ZE_MODULES");
  const bool wants_spirv = modules != nullptr && strcasecmp(modules, "spirv") == 0;
  for (const auto &extension : list_of<ze_driver_extension_properties_t>(
           [&](auto... list) { ze().DriverGetExtensionProperties(handle, list...); })) {
    const std::string_view name = extension.name;
    has_pci_properties |= name == ZE_PCI_PROPERTIES_EXT_NAME;
    if (name == ZE_SCYTHE_MODULE_NAME && ZE_MAJOR_VERSION(extension.version) == 1 && !wants_spirv)
      find_scythe_extension();
  }
}

void Driver::find_scythe_extension() {
  const auto find = [this](const char *name) {
    void *address = nullptr;
    ze().DriverGetExtensionFunctionAddress(handle, name, &address);
    return NamedFunction{name, address};
  };
  scythe = {find("zeScytheGetDeviceProperties"), find("zeScytheGetFreeMemory"),
            find("zeScytheGetGlobal"),
            reinterpret_cast<ze_pfnScytheForgetModule_t>(find("zeScytheForgetModule").address)};
  explain_failures_with(
      reinterpret_cast<ze_pfnScytheGetLastError_t>(find("zeScytheGetLastError").address));
}

ze_scythe_device_t Driver::name_of(ze_device_handle_t device) const {
  return {uuid_, static_cast<std::uint32_t>(std::ranges::find(devices, device) - devices.begin())};
}

ze_context_handle_t Driver::context() {
  const std::lock_guard lock(mutex_);
  const auto description = blank<ze_context_desc_t>(ZE_STRUCTURE_TYPE_CONTEXT_DESC);
  if (context_ == nullptr)
    ze().ContextCreate(handle, &description, &context_);
  return context_;
}

void Driver::destroy_context() {
  const std::lock_guard lock(mutex_);
  if (context_ != nullptr)
    ze().ContextDestroy.attempt(std::exchange(context_, nullptr));
}

} // namespace scythe::backend::level_zero
