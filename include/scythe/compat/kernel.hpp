// Kernels that are known by an address, and `CUmodule`s: shared libraries in which the function
// `NAME_wrapper` launches the kernel `NAME`.
#pragma once

#include <scythe/compat/device_manager.hpp>

namespace scythe::compat {

using kernel_functor = void (*)(sycl::queue &queue, const sycl::nd_range<3> &space,
                                unsigned local_bytes, void **arguments, void **extra);

/// `cudaFuncAttributes`. The address of a function does not lead to the kernel that calls it, so
/// this has the device's limit, and zero for the rest.
struct kernel_function_info {
  int max_work_group_size = 0;
  int shared_size_bytes = 0;
  int local_size_bytes = 0;
  int const_size_bytes = 0;
  int num_regs = 0;
};

inline kernel_function_info get_kernel_function_info(const void * /*function*/) {
  kernel_function_info info;
  info.max_work_group_size = current_device().get_max_work_group_size();
  return info;
}
inline void get_kernel_function_info(kernel_function_info *info, const void *function) {
  *info = get_kernel_function_info(function);
}

class kernel_library {
public:
  constexpr kernel_library(void *handle = nullptr) : handle_(handle) {}
  operator void *() const { return handle_; }

private:
  void *handle_;
};

class SCYTHE_API kernel_function {
public:
  constexpr kernel_function(kernel_functor wrapper = nullptr) : wrapper_(wrapper) {}
  operator void *() const { return reinterpret_cast<void *>(wrapper_); }
  explicit operator std::uint64_t() const { return reinterpret_cast<std::uint64_t>(wrapper_); }

  void operator()(sycl::queue &queue, const sycl::nd_range<3> &space, unsigned local_bytes,
                  void **arguments, void **extra) const;

private:
  kernel_functor wrapper_;
};

// Each load makes a new instance with variables of its own, as `cuModuleLoad` does.
SCYTHE_API kernel_library load_kernel_library(const std::string &path);
SCYTHE_API kernel_library load_kernel_library_mem(const char *image);
/// Waits for the devices first.
SCYTHE_API void unload_kernel_library(const kernel_library &library);

/// Throws if the library has no such symbol.
SCYTHE_API void *find_symbol(const kernel_library &library, const std::string &name);

inline kernel_function get_kernel_function(const kernel_library &library, const std::string &name) {
  return reinterpret_cast<kernel_functor>(find_symbol(library, name + "_wrapper"));
}

inline void invoke_kernel_function(const kernel_function &function, sycl::queue &queue,
                                   const sycl::range<3> &grid, const sycl::range<3> &block,
                                   unsigned local_bytes, void **arguments, void **extra) {
  function(queue, {grid * block, block}, local_bytes, arguments, extra);
}

/// What the calling thread is launching through a pointer. The wrapper that the pointer leads to
/// has only the kernel's own parameters, and reads the rest here, under these names.
struct SCYTHE_API PendingLaunch {
  static thread_local sycl::queue *_que;
  static thread_local sycl::nd_range<3> _nr;
  static thread_local unsigned _local_mem_size;

  /// Calls `wrapper`, whose type it knows, with an array of pointers to the arguments.
  using Caller = void (*)(const void *wrapper, void **arguments);

  static void remember(const void *wrapper, Caller caller);
  /// Throws unless the wrapper was remembered.
  static void call(const void *wrapper, void **arguments);
};

} // namespace scythe::compat
