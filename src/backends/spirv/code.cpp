#include "backends/spirv/code.hpp"

#include <cstdlib>
#include <cstring>

namespace scythe::backend::spirv {
namespace {

template <typename T> T read(const std::byte *unaligned) {
  T value;
  std::memcpy(&value, unaligned, sizeof value);
  return value;
}

/// The way round a driver whose own sub-groups are at fault.
bool emulates_sub_groups() {
  const char *setting = std::getenv("SCYTHE_EMULATE_SUB_GROUPS");
  return setting != nullptr && *setting != '\0' && setting != std::string_view("0");
}

/// Fills in the rest of `code`, and returns why the device cannot run it, or nothing.
std::string choose_module(Code &code, std::uint32_t index, const DeviceInfo &device,
                          std::span<const std::size_t> own_sub_group_sizes) {
  if (const auto version = read<std::uint32_t>(code.image);
      version == 0 || version > abi::spirv_image_version)
    return "is stored in SPIR-V format " + std::to_string(version) +
           ", which this runtime cannot read; use the runtime of the Scythe that compiled it";
  code.header = read<abi::SpirvImage>(code.image);
  const auto [portable, with_sub_groups] =
      read<abi::SpirvKernel>(code.image + sizeof code.header + index * sizeof(abi::SpirvKernel));
  const bool takes_sub_groups =
      !emulates_sub_groups() && with_sub_groups.code.bytes != 0 &&
      std::ranges::count(own_sub_group_sizes, with_sub_groups.sub_group_size) != 0;
  code.module = takes_sub_groups ? with_sub_groups : portable;

  if (code.module.flags & abi::spirv_needs_fp64 && !device.has_fp64)
    return "uses 'double', and " + device.name + " lacks aspect::fp64";
  if (code.module.flags & abi::spirv_needs_atomic64 && !device.has_atomic64)
    return "uses atomics of 64 bits, and " + device.name + " lacks aspect::atomic64";
  return "";
}

} // namespace

std::vector<std::uint32_t> Code::words() const {
  std::vector<std::uint32_t> copy(module.code.bytes / sizeof(std::uint32_t));
  std::memcpy(copy.data(), part(module.code).data(), module.code.bytes);
  return copy;
}

Code choose_code(std::string_view name, std::span<const KernelRegistration> registrations,
                 const DeviceInfo &device, std::span<const std::size_t> own_sub_group_sizes) {
  std::string why_not =
      "has no SPIR-V for " + device.name +
      "; compile it with scythe++, and if you give -fsycl-targets, include spir64";
  for (const KernelRegistration &registration : registrations)
    for (std::uint32_t index = 0; index < registration.module->image_count; ++index) {
      const abi::Image &image = registration.module->images[index];
      if (std::string_view(image.target) != abi::spirv_target)
        continue;
      if (const char *unsupported = registration.descriptor().code[index].unsupported) {
        why_not = "cannot run on " + device.name + ": " + unsupported;
        continue;
      }
      Code code{&registration.descriptor(), static_cast<const std::byte *>(image.data)};
      why_not = choose_module(code, registration.index, device, own_sub_group_sizes);
      if (why_not.empty())
        return code;
    }
  throw Error(Error::Kind::kernel_not_supported, "kernel '" + std::string(name) + "' " + why_not);
}

} // namespace scythe::backend::spirv
