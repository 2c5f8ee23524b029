// The facet that builds SPIR-V from any compiler, for clients of the Level Zero driver.
#pragma once

#include "runtime/backend.hpp"

namespace scythe::backend {

/// Launched as the `nd_range` kind, perhaps with an offset. Its closure is a `NativeArguments` of
/// values and local memory, in which a pointer is a value like any other. It may use any memory.
struct SpirvKernel : Kernel {
  std::uint32_t argument_count = 0;
  /// By axis; all zero where the kernel requires none.
  std::array<std::size_t, 3> required_group_size{};
  /// Zero where the kernel requires none.
  std::uint32_t required_sub_group_size = 0;
};

/// It outlives its kernels.
class SpirvModule {
public:
  virtual ~SpirvModule() = default;

  virtual std::vector<std::string> kernel_names() = 0;
  /// `name` is one of those.
  virtual std::unique_ptr<SpirvKernel> make_kernel(const std::string &name) = 0;
};

struct SpirvConstant {
  std::uint32_t id;
  /// Of the size that the module gives it.
  std::span<const std::byte> value;
};

class SpirvModules {
public:
  virtual ~SpirvModules() = default;

  /// `options` are OpenCL's. A failure is of the kind `build`, and its message holds the log.
  virtual std::unique_ptr<SpirvModule> build(std::span<const std::byte> spirv,
                                             const std::string &options,
                                             std::span<const SpirvConstant> constants) = 0;
};

} // namespace scythe::backend
