#include "backends/opencl/describe.hpp"

#include "backends/spirv/kernel.hpp"

#include <cstdio>
#include <limits>

namespace scythe::backend::opencl {
namespace {

class Facts {
public:
  explicit Facts(cl_device_id device) : device_(device), extensions_(text(CL_DEVICE_EXTENSIONS)) {}

  template <typename T> T get(cl_device_info fact) const {
    return ask<T>(api().clGetDeviceInfo, device_, fact);
  }
  std::string text(cl_device_info fact) const {
    return ask_text(api().clGetDeviceInfo, device_, fact);
  }
  bool has(std::string_view extension) const { return has_word(extensions_, extension); }

  /// Whether both host and shared allocations can.
  bool usm_can(cl_bitfield capability) const {
    return (get<cl_bitfield>(CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL) &
            get<cl_bitfield>(CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL) & capability) !=
           0;
  }

private:
  cl_device_id device_;
  std::string extensions_;
};

void describe_identity(const Facts &facts, DeviceInfo &info) {
  if (facts.has("cl_khr_device_uuid"))
    info.uuid = facts.get<decltype(info.uuid)>(CL_DEVICE_UUID_KHR);
  if (facts.has("cl_intel_device_attribute_query"))
    info.device_id = facts.get<cl_uint>(CL_DEVICE_ID_INTEL);
  if (facts.has("cl_khr_pci_bus_info")) {
    const auto pci = facts.get<cl_device_pci_bus_info_khr>(CL_DEVICE_PCI_BUS_INFO_KHR);
    char address[40];
    std::snprintf(address, sizeof address, "%04x:%02x:%02x.%x", pci.pci_domain, pci.pci_bus,
                  pci.pci_device, pci.pci_function);
    info.pci_address = address;
  }
}

} // namespace

std::string shortcoming_of(cl_device_id device) {
  const Facts facts(device);
  if (!(facts.get<cl_device_type>(CL_DEVICE_TYPE) & (CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU)))
    return "is neither a CPU nor a GPU";
  if (facts.text(CL_DEVICE_IL_VERSION).find("SPIR-V") == std::string::npos)
    return "takes no SPIR-V";
  if (!facts.has("cl_intel_unified_shared_memory"))
    return "has no USM (cl_intel_unified_shared_memory)";
  if (!facts.usm_can(CL_UNIFIED_SHARED_MEMORY_ACCESS_INTEL))
    return "has no host USM or no shared USM";
  if (facts.get<cl_uint>(CL_DEVICE_ADDRESS_BITS) != 64)
    return "has no 64-bit addresses";
  if (!facts.get<cl_bool>(CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT) &&
      !facts.text(CL_DEVICE_VERSION).starts_with("OpenCL 2."))
    return "has no generic address space";
  return facts.get<cl_bool>(CL_DEVICE_AVAILABLE) ? "" : "is not available";
}

DeviceInfo describe_device(cl_device_id device) {
  const Facts facts(device);
  DeviceInfo info;
  info.type = facts.get<cl_device_type>(CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU ? DeviceType::gpu
                                                                             : DeviceType::cpu;
  info.name = facts.text(CL_DEVICE_NAME);
  info.vendor = facts.text(CL_DEVICE_VENDOR);
  info.driver_version = facts.text(CL_DRIVER_VERSION);
  info.version = facts.text(CL_DEVICE_VERSION);
  info.vendor_id = facts.get<cl_uint>(CL_DEVICE_VENDOR_ID);
  info.compute_units = std::max(facts.get<cl_uint>(CL_DEVICE_MAX_COMPUTE_UNITS), 1U);
  info.clock_mhz = facts.get<cl_uint>(CL_DEVICE_MAX_CLOCK_FREQUENCY);
  if (info.type == DeviceType::cpu) {
    info.vector_bytes = sizeof(float) * facts.get<cl_uint>(CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT);
    info.architecture = "x86_64";
  }
  info.cache_line_bytes = facts.get<cl_uint>(CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE);
  info.cache_bytes = facts.get<cl_ulong>(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE);
  info.global_memory_bytes = facts.get<cl_ulong>(CL_DEVICE_GLOBAL_MEM_SIZE);
  info.local_memory_bytes = facts.get<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE);
  info.max_work_group_size = facts.get<std::size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE);
  std::vector sides =
      ask_list<std::size_t>(api().clGetDeviceInfo, device, CL_DEVICE_MAX_WORK_ITEM_SIZES);
  sides.resize(3, 1);
  std::ranges::copy(sides, info.max_local_size.begin());
  // OpenCL states no limit, but drivers count groups in 32 bits.
  info.max_group_count.fill(std::numeric_limits<std::int32_t>::max());
  info.has_error_correction = facts.get<cl_bool>(CL_DEVICE_ERROR_CORRECTION_SUPPORT) != 0;
  info.has_fp64 = facts.has("cl_khr_fp64");
  info.has_atomic64 =
      facts.has("cl_khr_int64_base_atomics") && facts.has("cl_khr_int64_extended_atomics");
  info.has_concurrent_atomics =
      facts.usm_can(CL_UNIFIED_SHARED_MEMORY_CONCURRENT_ATOMIC_ACCESS_INTEL);
  info.knows_free_memory = false;
  describe_identity(facts, info);
  spirv::apply_limits_of_kernels(info);
  return info;
}

std::vector<std::size_t> own_sub_group_sizes(cl_device_id device) {
  const Facts facts(device);
  const auto needed = {"cl_intel_required_subgroup_size", "cl_khr_subgroup_ballot",
                       "cl_khr_subgroup_non_uniform_vote", "cl_khr_subgroup_shuffle"};
  if (!has_word(facts.text(CL_DEVICE_IL_VERSION), "SPIR-V_1.3") ||
      !std::ranges::all_of(needed, [&](const char *name) { return facts.has(name); }))
    return {};
  return ask_list<std::size_t>(api().clGetDeviceInfo, device, CL_DEVICE_SUB_GROUP_SIZES_INTEL);
}

std::string build_options_for(cl_device_id device) {
  const auto single = Facts(device).get<cl_device_fp_config>(CL_DEVICE_SINGLE_FP_CONFIG);
  return single & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT ? "-cl-fp32-correctly-rounded-divide-sqrt"
                                                      : "";
}

} // namespace scythe::backend::opencl
