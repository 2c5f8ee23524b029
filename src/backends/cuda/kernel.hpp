#pragma once

#include "backends/common/range_shape.hpp"
#include "backends/cuda/allocator.hpp"
#include "backends/cuda/image.hpp"

#include <map>

namespace scythe::backend::cuda {

/// A kernel that the driver has compiled.
class CudaKernel final : public Kernel {
public:
  CudaKernel(Context &context, const DeviceInfo &device, Allocator &allocator,
             const abi::Kernel &kernel, std::string_view name, const Code &code,
             std::vector<void *> globals);
  /// The user's own function, which stays theirs.
  CudaKernel(Context &context, const DeviceInfo &device, FunctionHandle native);
  ~CudaKernel() override;

  const std::string &name() const { return name_; }
  ModuleHandle module() const { return general().function_.module.get(); }
  FunctionHandle function() const { return general().function_.handle; }
  bool may_raise() const { return code_.words >> abi::ptx_error & 1; }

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
  /// Zero leaves the number of registers to the driver.
  Function compile(unsigned max_registers) const;
  FunctionHandle function_for(const Extent &block, std::size_t shared_bytes) const;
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
  Function function_;

  mutable std::mutex mutex_;
  /// For groups too large for `function_`, by their limit of registers.
  mutable std::map<unsigned, Function> leaner_functions_;
  mutable std::unique_ptr<CudaKernel> general_;
};

} // namespace scythe::backend::cuda
