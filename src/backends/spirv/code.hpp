// Reads scythe/abi/spirv_image.hpp.
#pragma once

#include "runtime/backend.hpp"

#include <scythe/abi/spirv_image.hpp>

namespace scythe::backend::spirv {

/// One module of one kernel.
struct Code {
  const abi::KernelDescriptor *descriptor = nullptr;
  const std::byte *image = nullptr;
  abi::SpirvImage header{};
  abi::SpirvModule module{};

  std::span<const std::byte> part(abi::SpirvSpan span) const {
    return {image + span.offset, span.bytes};
  }
  /// A copy of the SPIR-V, which unlike the image is aligned.
  std::vector<std::uint32_t> words() const;
};

/// Picks the best module for a device, or throws `kernel_not_supported`. `own_sub_group_sizes` is
/// empty unless the device takes SPIR-V 1.3 with non-uniform ballots and shuffles.
Code choose_code(std::string_view name, std::span<const KernelRegistration> registrations,
                 const DeviceInfo &device, std::span<const std::size_t> own_sub_group_sizes);

} // namespace scythe::backend::spirv
