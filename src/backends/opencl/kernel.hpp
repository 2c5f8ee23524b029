#pragma once

#include "backends/opencl/commands.hpp"
#include "backends/spirv/kernel.hpp"
#include "runtime/spirv_modules.hpp"

namespace scythe::backend::opencl {

/// What every kernel of this back end is, beside a `Kernel`.
class Launcher {
public:
  virtual ~Launcher() = default;

  static const Launcher &of(const Kernel &kernel) { return dynamic_cast<const Launcher &>(kernel); }

  virtual void enqueue(Commands &commands, const Launch &launch,
                       spirv::Outboxes &outboxes) const = 0;
  cl_kernel function() const { return function_; }

protected:
  /// Takes the function's limits into `kernel`.
  void set_function(cl_kernel function, cl_device_id device, Kernel &kernel);

  cl_kernel function_ = nullptr;
  /// A function's arguments are shared by all threads.
  mutable std::mutex mutex_;
};

/// Owns the functions of one device's kernels, so that it can drop them before those are destroyed.
class Functions {
public:
  cl_kernel add(Program program, Function function);
  void drop(cl_kernel function);
  void drop_all();

private:
  std::mutex mutex_;
  /// Intel's driver forgets a program's handle once only its kernels refer to it.
  std::map<cl_kernel, std::pair<Program, Function>> functions_;
};

std::unique_ptr<Kernel> make_lowered_kernel(Device &device, const Context &context,
                                            Functions &functions, const abi::Kernel &kernel,
                                            std::string_view name, const spirv::Code &code);

/// A kernel whose closure is a `NativeArguments`. The caller keeps `function` alive, unless it
/// gives it as `owner` too.
std::unique_ptr<SpirvKernel> make_native_kernel(const Context &context, cl_kernel function,
                                                Function owner = {});

} // namespace scythe::backend::opencl
