// Whether a module can be trusted. Each check returns why not, to follow "the compiled kernels ",
// or else nothing.
#pragma once

#include <scythe/abi/descriptor.hpp>

#include <optional>
#include <string>

namespace scythe::runtime {

/// Objects of earlier compilers have no checksum. Given one, it follows no stray pointer.
std::string check_descriptor(const abi::ModuleDescriptor &module,
                             std::optional<std::uint64_t> checksum);

/// The descriptor is sound.
std::string check_images(const abi::ModuleDescriptor &module, std::uint64_t checksum);

} // namespace scythe::runtime
