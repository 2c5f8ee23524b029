#include "backends/opencl/kernel.hpp"

#include "backends/opencl/describe.hpp"
#include "backends/opencl/program.hpp"
#include "backends/spirv/private_memory.hpp"
#include "runtime/native_arguments.hpp"

#include <pthread.h>

#include <cstring>
#include <optional>

namespace scythe::backend::opencl {
namespace {

/// PoCL keeps a whole work-group's private memory on one thread's stack, and checks nothing.
/// Nothing for a device that is not known to do that.
std::optional<std::size_t> private_bytes_per_group(cl_device_id device) {
  const auto platform = ask<cl_platform_id>(api().clGetDeviceInfo, device, CL_DEVICE_PLATFORM);
  if ((ask<cl_device_type>(api().clGetDeviceInfo, device, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU) ==
          0 ||
      ask_text(api().clGetPlatformInfo, platform, CL_PLATFORM_NAME) !=
          "Portable Computing Language")
    return std::nullopt;
  pthread_attr_t usual;
  std::size_t stack_bytes = 0;
  pthread_attr_init(&usual);
  pthread_attr_getstacksize(&usual, &stack_bytes);
  pthread_attr_destroy(&usual);
  return stack_bytes / 4 * 3;
}

class LoweredKernel final : public spirv::SpirvKernel, public Launcher {
public:
  LoweredKernel(Device &device, const Context &context, Functions &functions,
                const abi::Kernel &kernel, std::string_view name, const spirv::Code &code)
      : SpirvKernel(device, kernel, name, code), functions_(functions) {
    const std::vector<std::uint32_t> words = code.words();
    if (const std::optional<std::size_t> room = private_bytes_per_group(context.device))
      fit_groups_to(*room, spirv::private_bytes_in(words), device.info());
    const Program program = load_spirv(context, std::as_bytes(std::span(words)));
    build_program(context, program.get(), build_options_for(context.device),
                  "kernel '" + this->name() + "'");
    set_function(functions.add(program, make_function(program.get(), abi::spirv_entry_name)),
                 context.device, *this);
  }

  ~LoweredKernel() override { functions_.drop(function_); }

  void enqueue(Commands &commands, const Launch &launch, spirv::Outboxes &outboxes) const override {
    const spirv::Dispatch plan = dispatch(launch, outboxes);
    Extent size = plan.group_size;
    for (unsigned axis = 0; axis < 3; ++axis)
      size[axis] *= plan.group_count[axis];

    const std::lock_guard lock(mutex_);
    cl_int status = api().clSetKernelArg(function_, 0, plan.block_bytes, plan.block);
    if (status == CL_SUCCESS)
      status = api().clSetKernelArg(function_, 1, plan.local_bytes, nullptr);
    if (status == CL_SUCCESS)
      status = commands.try_add(api().clEnqueueNDRangeKernel, function_, 3, nullptr, size.data(),
                                plan.group_size.data());
    if (status != CL_SUCCESS)
      fail(status, "launch kernel '" + name() + "'");
  }

private:
  void fit_groups_to(std::size_t room, std::size_t item_bytes, const DeviceInfo &device) {
    if (item_bytes > room)
      throw Error(Error::Kind::memory_allocation,
                  "it needs " + std::to_string(item_bytes) + " bytes of private memory, and " +
                      device.name + " allows a work-group " + std::to_string(room) +
                      "; keep large arrays in USM or a buffer");
    if (item_bytes != 0)
      max_work_group_size = std::min(max_work_group_size, room / item_bytes);
  }

  Functions &functions_;
};

class NativeKernel final : public SpirvKernel, public Launcher {
public:
  NativeKernel(const Context &context, cl_kernel function, Function owner)
      : owner_(std::move(owner)) {
    if (ask<cl_context>(api().clGetKernelInfo, function, CL_KERNEL_CONTEXT) != context.handle())
      throw Error(Error::Kind::invalid, "the OpenCL kernel belongs to another context");
    max_work_group_size = SIZE_MAX;
    set_function(function, context.device, *this);
    argument_count = ask<cl_uint>(api().clGetKernelInfo, function, CL_KERNEL_NUM_ARGS);
    required_group_size = ask<Extent>(api().clGetKernelWorkGroupInfo, function, context.device,
                                      CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
    std::size_t size = 0;
    api().clGetKernelSubGroupInfo(function, context.device, CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL,
                                  0, nullptr, sizeof size, &size, nullptr);
    required_sub_group_size = size;
    for (cl_uint index = 0; index < argument_count; ++index)
      spaces_.push_back(ask<cl_kernel_arg_address_qualifier>(
          api().clGetKernelArgInfo, function, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER));
  }

  void enqueue(Commands &commands, const Launch &launch, spirv::Outboxes &) const override {
    const NativeArguments arguments(launch.closure);
    cl_uint dimensions = 3;
    while (dimensions > 1 && launch.global_size[dimensions - 1] == 1 &&
           launch.global_offset[dimensions - 1] == 0)
      --dimensions;

    const std::lock_guard lock(mutex_);
    for (cl_uint index = 0; index < arguments.count(); ++index)
      if (const cl_int status = set_argument(commands.context, arguments, index);
          status != CL_SUCCESS)
        fail(status, "set argument " + std::to_string(index) + " of a native kernel");
    commands.add("launch a native kernel", api().clEnqueueNDRangeKernel, function_, dimensions,
                 launch.global_offset.data(), launch.global_size.data(), launch.local_size.data());
  }

private:
  cl_int set_argument(const Context &context, const NativeArguments &arguments,
                      cl_uint index) const {
    const NativeArguments::Entry entry = arguments[index];
    if (index >= argument_count)
      return CL_INVALID_ARG_INDEX;
    if (entry.kind == NativeArguments::Kind::local)
      return api().clSetKernelArg(function_, index, std::max<std::size_t>(entry.size, 1), nullptr);

    // A word may be a number, a `cl_mem` or an address, and the driver may not say which it takes.
    void *address = nullptr;
    if (entry.size == sizeof address && spaces_[index] != CL_KERNEL_ARG_ADDRESS_PRIVATE)
      std::memcpy(static_cast<void *>(&address), arguments.value_of(entry), sizeof address);
    const bool is_address = entry.kind == NativeArguments::Kind::buffer ||
                            (owner_ && spaces_[index] != 0) || (address && context.is_usm(address));
    if (address && is_address &&
        context.usm().clSetKernelArgMemPointerINTEL(function_, index, address) == CL_SUCCESS)
      return CL_SUCCESS;
    if (address && is_address && spaces_[index] != 0)
      return CL_INVALID_ARG_VALUE;
    return api().clSetKernelArg(function_, index, entry.size, arguments.value_of(entry));
  }

  /// Only for a kernel of a `SpirvModule`, whose caller has no `cl_mem` to give.
  Function owner_;
  /// Of each parameter, or zero where that is unknown.
  std::vector<cl_kernel_arg_address_qualifier> spaces_;
};

} // namespace

void Launcher::set_function(cl_kernel function, cl_device_id device, Kernel &kernel) {
  function_ = function;
  const auto limit =
      ask<std::size_t>(api().clGetKernelWorkGroupInfo, function, device, CL_KERNEL_WORK_GROUP_SIZE);
  if (limit == 0)
    throw Error(Error::Kind::invalid, "the OpenCL kernel was not built for this device");
  // Intel's driver for CPUs answers with what fits its usual stack, but runs larger groups too.
  const auto type = ask<cl_device_type>(api().clGetDeviceInfo, device, CL_DEVICE_TYPE);
  if ((type & CL_DEVICE_TYPE_CPU) == 0 || kernel.max_work_group_size == SIZE_MAX)
    kernel.max_work_group_size = std::min(kernel.max_work_group_size, limit);
  kernel.private_bytes =
      ask<cl_ulong>(api().clGetKernelWorkGroupInfo, function, device, CL_KERNEL_PRIVATE_MEM_SIZE);
}

cl_kernel Functions::add(Program program, Function function) {
  const std::lock_guard lock(mutex_);
  cl_kernel handle = function.get();
  functions_[handle].first = std::move(program);
  functions_[handle].second = std::move(function);
  return handle;
}

void Functions::drop(cl_kernel function) {
  const std::lock_guard lock(mutex_);
  functions_.erase(function);
}

void Functions::drop_all() {
  const std::lock_guard lock(mutex_);
  functions_.clear();
}

std::unique_ptr<Kernel> make_lowered_kernel(Device &device, const Context &context,
                                            Functions &functions, const abi::Kernel &kernel,
                                            std::string_view name, const spirv::Code &code) {
  return std::make_unique<LoweredKernel>(device, context, functions, kernel, name, code);
}

std::unique_ptr<SpirvKernel> make_native_kernel(const Context &context, cl_kernel function,
                                                Function owner) {
  return std::make_unique<NativeKernel>(context, function, std::move(owner));
}

} // namespace scythe::backend::opencl
