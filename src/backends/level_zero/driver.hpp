#pragma once

#include "backends/level_zero/loader.hpp"

#include <mutex>
#include <optional>

namespace scythe::backend::level_zero {

/// The functions of ZE_scythe_module.
struct ScytheExtension {
  Call<std::remove_pointer_t<ze_pfnScytheGetDeviceProperties_t>> get_device_properties;
  Call<std::remove_pointer_t<ze_pfnScytheGetFreeMemory_t>> get_free_memory;
  Call<std::remove_pointer_t<ze_pfnScytheGetGlobal_t>> get_global;
  ze_pfnScytheForgetModule_t forget_module;
};

/// It lives until the process ends.
class Driver {
public:
  explicit Driver(ze_driver_handle_t handle);

  /// The back end's own, which all the driver's devices share. It is made on first use.
  ze_context_handle_t context();
  void destroy_context();

  ze_scythe_device_t name_of(ze_device_handle_t device) const;

  const ze_driver_handle_t handle;
  const std::vector<ze_device_handle_t> devices;
  std::string version;
  bool has_pci_properties = false;
  /// As it does when it has several drivers.
  bool is_wrapped_by_loader = false;
  std::optional<ScytheExtension> scythe;

private:
  void find_scythe_extension();

  ze_driver_uuid_t uuid_;
  std::mutex mutex_;
  ze_context_handle_t context_ = nullptr;
};

} // namespace scythe::backend::level_zero
