// A device's properties, as the runtime takes them.
#include "backends/level_zero/device.hpp"
#include "backends/spirv/kernel.hpp"

#include <cstdio>

namespace scythe::backend::level_zero {
namespace {

constexpr std::uint32_t intel_pci_id = 0x8086;

void add_identity(const Driver &driver, ze_device_handle_t device, DeviceInfo &info) {
  auto properties = blank<ze_device_properties_t>(ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES);
  ze().DeviceGetProperties(device, &properties);
  ze_scythe_device_properties_t more{
      properties.vendorId == intel_pci_id ? "Intel(R) Corporation" : "unknown", "", false};
  if (const ze_scythe_device_t name = driver.name_of(device); driver.scythe)
    driver.scythe->get_device_properties(&name, &more);
  info.name = properties.name;
  if (properties.type != ZE_DEVICE_TYPE_GPU && properties.type != ZE_DEVICE_TYPE_CPU)
    throw Error(Error::Kind::runtime, info.name + " is neither a GPU nor a CPU");
  info.type = properties.type == ZE_DEVICE_TYPE_GPU ? DeviceType::gpu : DeviceType::cpu;
  info.vendor = more.vendor;
  // A CPU is the one that runs this process.
  info.architecture = !driver.scythe && info.type == DeviceType::cpu ? "x86_64" : more.architecture;
  info.knows_free_memory = more.knowsFreeMemory != 0;
  info.driver_version = driver.version;
  info.vendor_id = properties.vendorId;
  info.device_id = properties.deviceId;
  std::ranges::copy(properties.uuid.id, info.uuid.begin());
  info.clock_mhz = properties.coreClockRate;
  info.has_error_correction = (properties.flags & ZE_DEVICE_PROPERTY_FLAG_ECC) != 0;
  info.compute_units = std::max(properties.numSlices * properties.numSubslicesPerSlice, 1U);
  if (info.type == DeviceType::gpu) {
    info.schedulers_per_unit = properties.numEUsPerSubslice;
    info.sub_groups_per_scheduler = properties.numThreadsPerEU;
  } else {
    info.vector_bytes = properties.physicalEUSimdWidth * sizeof(float);
  }

  ze_api_version_t version = ZE_API_VERSION_1_0;
  ze().DriverGetApiVersion(driver.handle, &version);
  info.version =
      std::to_string(ZE_MAJOR_VERSION(version)) + '.' + std::to_string(ZE_MINOR_VERSION(version));

  if (auto pci = blank<ze_pci_ext_properties_t>(ZE_STRUCTURE_TYPE_PCI_EXT_PROPERTIES);
      driver.has_pci_properties &&
      ze().DevicePciGetPropertiesExt.attempt(device, &pci) == ZE_RESULT_SUCCESS) {
    char address[40];
    std::snprintf(address, sizeof address, "%04x:%02x:%02x.%x", pci.address.domain, pci.address.bus,
                  pci.address.device, pci.address.function);
    info.pci_address = address;
  }
}

void add_memory(ze_device_handle_t device, DeviceInfo &info) {
  for (const auto &memory :
       list_of([&](auto... list) { ze().DeviceGetMemoryProperties(device, list...); },
               blank<ze_device_memory_properties_t>(ZE_STRUCTURE_TYPE_DEVICE_MEMORY_PROPERTIES))) {
    info.global_memory_bytes += memory.totalSize;
    info.memory_clock_mhz = memory.maxClockRate;
    info.memory_bus_bits = memory.maxBusWidth;
  }
  for (const auto &cache :
       list_of([&](auto... list) { ze().DeviceGetCacheProperties.attempt(device, list...); },
               blank<ze_device_cache_properties_t>(ZE_STRUCTURE_TYPE_DEVICE_CACHE_PROPERTIES)))
    info.cache_bytes = std::max<std::uint64_t>(info.cache_bytes, cache.cacheSize);
  // Level Zero does not tell it.
  info.cache_line_bytes = 64;

  auto access = blank<ze_device_memory_access_properties_t>(
      ZE_STRUCTURE_TYPE_DEVICE_MEMORY_ACCESS_PROPERTIES);
  ze().DeviceGetMemoryAccessProperties(device, &access);
  const ze_memory_access_cap_flags_t both =
      access.hostAllocCapabilities & access.sharedSingleDeviceAllocCapabilities;
  if ((both & access.deviceAllocCapabilities & ZE_MEMORY_ACCESS_CAP_FLAG_RW) == 0)
    throw Error(Error::Kind::runtime, info.name + " lacks host, device or shared memory");
  info.has_concurrent_atomics = (both & ZE_MEMORY_ACCESS_CAP_FLAG_CONCURRENT_ATOMIC) != 0;
}

void add_limits_of_kernels(const Driver &driver, ze_device_handle_t device, DeviceInfo &info) {
  auto compute = blank<ze_device_compute_properties_t>(ZE_STRUCTURE_TYPE_DEVICE_COMPUTE_PROPERTIES);
  ze().DeviceGetComputeProperties(device, &compute);
  info.max_work_group_size = compute.maxTotalGroupSize;
  info.max_local_size = {compute.maxGroupSizeX, compute.maxGroupSizeY, compute.maxGroupSizeZ};
  info.max_group_count = {compute.maxGroupCountX, compute.maxGroupCountY, compute.maxGroupCountZ};
  info.local_memory_bytes = compute.maxSharedLocalMemory;

  auto module = blank<ze_device_module_properties_t>(ZE_STRUCTURE_TYPE_DEVICE_MODULE_PROPERTIES);
  ze().DeviceGetModuleProperties(device, &module);
  info.has_fp64 = (module.flags & ZE_DEVICE_MODULE_FLAG_FP64) != 0;
  info.has_atomic64 = (module.flags & ZE_DEVICE_MODULE_FLAG_INT64_ATOMICS) != 0;
  if (driver.scythe) {
    info.max_closure_bytes = module.maxArgumentsSize;
    info.sub_group_sizes.assign(compute.subGroupSizes,
                                compute.subGroupSizes + compute.numSubGroupSizes);
  } else if (module.spirvVersionSupported != 0) {
    spirv::apply_limits_of_kernels(info);
  } else {
    throw Error(Error::Kind::runtime, info.name + " takes no SPIR-V");
  }
}

} // namespace

DeviceInfo describe_device(const Driver &driver, ze_device_handle_t device) {
  DeviceInfo info;
  add_identity(driver, device, info);
  add_memory(device, info);
  add_limits_of_kernels(driver, device, info);
  return info;
}

} // namespace scythe::backend::level_zero
