// What a device says of itself.
#include "ze_driver/command_list.hpp"
#include "ze_driver/image.hpp"

#include <scythe/ze_scythe_module.h>

#include <cstdio>

namespace scythe::ze {
namespace {

std::uint32_t narrow(std::uint64_t limit) { return std::min<std::uint64_t>(limit, UINT32_MAX); }

void get_devices(ze_driver_handle_t driver, std::uint32_t *count, ze_device_handle_t *handles) {
  const std::vector<Device *> &devices = find<Driver>(driver)->devices;
  auto next = devices.begin();
  for (ze_device_handle_t &handle : room_for(devices.size(), count, handles))
    handle = (*next++)->handle();
}

void get_sub_devices(ze_device_handle_t device, std::uint32_t *count, ze_device_handle_t *handles) {
  find<Device>(device);
  room_for(0, count, handles);
}

void describe(const Device &device, ze_device_properties_t &out) {
  const backend::DeviceInfo &info = device.info;
  out.type = device.is_gpu ? ZE_DEVICE_TYPE_GPU : ZE_DEVICE_TYPE_CPU;
  out.vendorId = info.vendor_id;
  out.deviceId = info.device_id;
  out.flags = (info.type == backend::DeviceType::cpu ? ZE_DEVICE_PROPERTY_FLAG_INTEGRATED : 0) |
              (info.has_error_correction ? ZE_DEVICE_PROPERTY_FLAG_ECC : 0);
  out.coreClockRate = info.clock_mhz;
  out.maxMemAllocSize = info.global_memory_bytes;
  out.maxHardwareContexts = UINT16_MAX;
  out.numThreadsPerEU = std::max(info.sub_groups_per_scheduler, 1U);
  out.physicalEUSimdWidth =
      info.vector_bytes != 0 ? info.vector_bytes / sizeof(float) : info.sub_group_sizes.back();
  out.numEUsPerSubslice = std::max(info.schedulers_per_unit, 1U);
  out.numSubslicesPerSlice = info.compute_units;
  out.numSlices = 1;
  out.timerResolution = out.stype == ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES_1_2 ? 1'000'000'000 : 1;
  out.timestampValidBits = out.kernelTimestampValidBits = 64;
  std::ranges::copy(info.uuid, out.uuid.id);
  copy_name(info.name, out.name);
}

void describe(const Device &device, ze_device_compute_properties_t &out) {
  const backend::DeviceInfo &info = device.info;
  out.maxTotalGroupSize = info.max_work_group_size;
  out.maxGroupSizeX = info.max_local_size[0];
  out.maxGroupSizeY = info.max_local_size[1];
  out.maxGroupSizeZ = info.max_local_size[2];
  out.maxGroupCountX = narrow(info.max_group_count[0]);
  out.maxGroupCountY = narrow(info.max_group_count[1]);
  out.maxGroupCountZ = narrow(info.max_group_count[2]);
  out.maxSharedLocalMemory = narrow(info.local_memory_bytes);
  out.numSubGroupSizes = std::min<std::size_t>(info.sub_group_sizes.size(), ZE_SUBGROUPSIZE_COUNT);
  std::copy_n(info.sub_group_sizes.begin(), out.numSubGroupSizes, out.subGroupSizes);
}

void describe(const Device &device, ze_device_module_properties_t &out) {
  constexpr ze_device_fp_flags_t ieee = ZE_DEVICE_FP_FLAG_DENORM | ZE_DEVICE_FP_FLAG_INF_NAN |
                                        ZE_DEVICE_FP_FLAG_ROUND_TO_NEAREST | ZE_DEVICE_FP_FLAG_FMA;
  const backend::DeviceInfo &info = device.info;
  out.spirvVersionSupported = device.spirv_modules() != nullptr ? ZE_MAKE_VERSION(1, 0) : 0;
  out.flags = ZE_DEVICE_MODULE_FLAG_FP16 | (info.has_fp64 ? ZE_DEVICE_MODULE_FLAG_FP64 : 0) |
              (info.has_atomic64 ? ZE_DEVICE_MODULE_FLAG_INT64_ATOMICS : 0);
  out.fp16flags = out.fp32flags = ieee;
  out.fp64flags = info.has_fp64 ? ieee : 0;
  out.maxArgumentsSize = narrow(info.max_closure_bytes);
  out.printfBufferSize = 1 << 20;
  std::ranges::copy(std::string_view(ZE_SCYTHE_MODULE_NAME), out.nativeKernelSupported.id);
}

void describe(const Device &, ze_command_queue_group_properties_t &out) {
  out.flags = ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COMPUTE |
              ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COPY |
              ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COOPERATIVE_KERNELS;
  out.maxMemoryFillPatternSize = max_pattern_bytes;
  out.numQueues = 1;
}

void describe(const Device &device, ze_device_memory_properties_t &out) {
  out.maxClockRate = device.info.memory_clock_mhz;
  out.maxBusWidth = device.info.memory_bus_bits;
  out.totalSize = device.info.global_memory_bytes;
  copy_name("global", out.name);
}

void describe(const Device &device, ze_device_memory_access_properties_t &out) {
  constexpr ze_memory_access_cap_flags_t alone =
      ZE_MEMORY_ACCESS_CAP_FLAG_RW | ZE_MEMORY_ACCESS_CAP_FLAG_ATOMIC;
  constexpr ze_memory_access_cap_flags_t together =
      alone | ZE_MEMORY_ACCESS_CAP_FLAG_CONCURRENT | ZE_MEMORY_ACCESS_CAP_FLAG_CONCURRENT_ATOMIC;
  const backend::DeviceInfo &info = device.info;
  out.deviceAllocCapabilities = alone;
  out.hostAllocCapabilities = out.sharedSingleDeviceAllocCapabilities =
      info.shares_host_memory || info.has_concurrent_atomics ? together : alone;
  out.sharedSystemAllocCapabilities = info.shares_host_memory ? together : 0;
}

void describe(const Device &device, ze_device_cache_properties_t &out) {
  out.cacheSize = device.info.cache_bytes;
}

void describe(const Device &, ze_device_image_properties_t &out) {
  out.maxImageDims1D = out.maxImageDims2D = max_image_side;
  out.maxImageDims3D = max_image_volume_side;
  out.maxImageBufferSize = max_image_buffer_bytes;
  out.maxImageArraySlices = max_image_layers;
  out.maxSamplers = out.maxReadImageArgs = out.maxWriteImageArgs = 128;
}

/// It shares nothing with other processes.
void describe(const Device &, ze_device_external_memory_properties_t &) {}

void describe(const Device &device, ze_pci_ext_properties_t &out) {
  ze_pci_address_ext_t &address = out.address;
  // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion)
  const int fields = std::sscanf(device.info.pci_address.c_str(), "%x:%x:%x.%x", &address.domain,
                                 &address.bus, &address.device, &address.function);
  demand(fields == 4, ZE_RESULT_ERROR_UNSUPPORTED_FEATURE, "the device is not on a PCI bus");
  out.maxSpeed = {-1, -1, -1};
}

template <typename T> void get(ze_device_handle_t handle, T *properties) {
  const auto device = find<Device>(handle);
  describe(*device, cleared(properties));
}

template <typename T>
void get_list_of_one(ze_device_handle_t handle, std::uint32_t *count, T *list) {
  const auto device = find<Device>(handle);
  for (T &properties : room_for(1, count, list))
    describe(*device, cleared(&properties));
}

void can_access_peer(ze_device_handle_t device, ze_device_handle_t peer, ze_bool_t *answer) {
  required(answer) = find<Device>(device) == find<Device>(peer);
}

void get_peer_properties(ze_device_handle_t device, ze_device_handle_t peer,
                         ze_device_p2p_properties_t *properties) {
  cleared(properties).flags =
      find<Device>(device) == find<Device>(peer)
          ? ZE_DEVICE_P2P_PROPERTY_FLAG_ACCESS | ZE_DEVICE_P2P_PROPERTY_FLAG_ATOMICS
          : 0;
}

void get_status(ze_device_handle_t device) { find<Device>(device); }

void get_timestamps(ze_device_handle_t device, std::uint64_t *on_host, std::uint64_t *on_device) {
  find<Device>(device);
  required(on_host) = required(on_device) = now();
}

} // namespace

void fill(ze_device_dditable_t &table) {
  table.pfnGet = entry<get_devices>;
  table.pfnGetSubDevices = entry<get_sub_devices>;
  table.pfnGetProperties = entry<get<ze_device_properties_t>>;
  table.pfnGetComputeProperties = entry<get<ze_device_compute_properties_t>>;
  table.pfnGetModuleProperties = entry<get<ze_device_module_properties_t>>;
  table.pfnGetCommandQueueGroupProperties =
      entry<get_list_of_one<ze_command_queue_group_properties_t>>;
  table.pfnGetMemoryProperties = entry<get_list_of_one<ze_device_memory_properties_t>>;
  table.pfnGetMemoryAccessProperties = entry<get<ze_device_memory_access_properties_t>>;
  table.pfnGetCacheProperties = entry<get_list_of_one<ze_device_cache_properties_t>>;
  table.pfnGetImageProperties = entry<get<ze_device_image_properties_t>>;
  table.pfnGetExternalMemoryProperties = entry<get<ze_device_external_memory_properties_t>>;
  table.pfnGetP2PProperties = entry<get_peer_properties>;
  table.pfnCanAccessPeer = entry<can_access_peer>;
  table.pfnGetStatus = entry<get_status>;
  table.pfnGetGlobalTimestamps = entry<get_timestamps>;
  table.pfnPciGetPropertiesExt = entry<get<ze_pci_ext_properties_t>>;
}

} // namespace scythe::ze
