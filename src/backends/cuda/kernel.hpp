#pragma once

#include "backends/common/range_shape.hpp"
#include "backends/cuda/allocator.hpp"
#include "backends/cuda/image.hpp"

#include <map>

namespace scythe::backend::cuda {

/// A kernel that the driver has compiled, or will once a launch has shown how many registers it can
/// spare.
class CudaKernel final : public Kernel {
public:
  CudaKernel(Context &context, const DeviceInfo &device, Allocator &allocator,
             const abi::Kernel &kernel, std::string_view name, const Code &code,
             std::vector<void *> globals);
  /// The user's own function, which stays theirs.
  CudaKernel(Context &context, const DeviceInfo &device, FunctionHandle native);
  ~CudaKernel() override;

  const std::string &name() const { return name_; }
  ModuleHandle module() const { return general().usual().module.get(); }
  FunctionHandle function() const { return general().usual().handle; }
  bool may_raise() const { return code_.words >> abi::ptx_error & 1; }
  /// Leaves nothing to compile at a usual launch.
  void finish_building() const { usual(); }

  std::size_t max_resident_groups(std::size_t group_size, std::size_t local_bytes) const override;

  /// `error` may be null unless the kernel may raise.
  void enqueue(StreamHandle stream, const Launch &launch, abi::ErrorRecord *error) const;

private:
  struct Function {
    OwnedModule module;
    FunctionHandle handle = nullptr;
    std::size_t max_threads = 0;
  };

  /// The one that runs with any pointers. For a variant, it is compiled when it is first needed.
  const CudaKernel &general() const;
  bool loads_in_loop() const { return code_.words & abi::ptx_loads_in_loop; }
  /// Zero leaves the number of registers to the driver.
  Function compile(const char *ptx, unsigned max_registers = 0) const;
  /// From the text for small launches, if there is one and it fits in so many registers.
  Function compile_roomy(unsigned registers) const;
  /// The driver gives it few registers, so that many groups can run at once.
  const Function &usual() const;
  /// A launch that leaves half of the GPU's threads idle can have their registers. Null for a
  /// larger one, and where that would mean compiling the kernel a second time.
  FunctionHandle roomy_function(std::size_t groups, std::size_t group_size) const;
  FunctionHandle usual_function(std::size_t group_size) const;
  FunctionHandle function_for(std::size_t groups, std::size_t group_size,
                              std::size_t shared_bytes) const;
  /// Groups that must all run at once get fewer registers if they need to, down to the share that
  /// they would have in a largest group. So a grid can be sized without knowing its kernel.
  FunctionHandle cooperative_function(std::size_t groups, std::size_t group_size,
                                      std::size_t shared_bytes) const;
  std::size_t resident_groups(FunctionHandle function, std::size_t group_size,
                              std::size_t shared_bytes) const;
  void enqueue_native(StreamHandle stream, const Launch &launch) const;

  Context &context_;
  const DeviceInfo &device_;
  Allocator *allocator_ = nullptr;
  abi::Kernel kernel_;
  std::string name_;
  Code code_;
  std::vector<void *> globals_;

  mutable std::mutex mutex_;
  /// Only a kernel that loads in a loop sets it late, and needs the lock for it.
  mutable Function function_;
  mutable Function roomy_function_;
  /// The limit that it was compiled with.
  mutable unsigned roomy_registers_ = 0;
  /// For groups too large for `function_`, by their limit of registers.
  mutable std::map<unsigned, Function> leaner_functions_;
  mutable std::unique_ptr<CudaKernel> general_;
};

} // namespace scythe::backend::cuda
