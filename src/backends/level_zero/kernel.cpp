#include "backends/level_zero/kernel.hpp"

#include "backends/spirv/kernel.hpp"
#include "runtime/immortal.hpp"
#include "runtime/native_arguments.hpp"

namespace scythe::backend::level_zero {
namespace {

std::string take_log(ze_module_build_log_handle_t log) {
  if (log == nullptr)
    return {};
  std::size_t size = 0;
  ze().ModuleBuildLogGetString.attempt(log, &size, nullptr);
  std::vector<char> text(size + 1);
  if (size > 1)
    ze().ModuleBuildLogGetString.attempt(log, &size, text.data());
  ze().ModuleBuildLogDestroy.attempt(log);
  return text.data();
}

/// The driver runs the code that is in this process.
class ResidentKernel final : public Kernel, public ZeKernel {
public:
  ResidentKernel(const DeviceInfo &device, Session &session, const abi::Kernel &kernel,
                 const std::string &name, std::span<const KernelRegistration> registrations)
      : ZeKernel(session) {
    std::vector<ze_scythe_registration_t> places;
    for (const auto [module, index] : registrations)
      places.push_back({module, index});
    const ze_scythe_resident_kernel_t input{ZE_SCYTHE_MODULE_VERSION,
                                            &input,
                                            &kernel,
                                            name.c_str(),
                                            static_cast<std::uint32_t>(places.size()),
                                            places.data()};
    descriptor = registrations.empty() ? nullptr : &registrations.front().descriptor();
    max_work_group_size = device.max_work_group_size;
    build(ZE_MODULE_FORMAT_NATIVE, std::as_bytes(std::span(&input, 1)), name.c_str(), name);
    const ze_kernel_properties_t properties = set_up(handle(), *this);
    static_local_bytes = properties.localMemSize;
    required_size_ = {properties.requiredGroupSizeX, properties.requiredGroupSizeY,
                      properties.requiredGroupSizeZ};
  }

  std::size_t max_resident_groups(std::size_t group_size, std::size_t local_bytes) const override {
    const auto lock = lock_arguments();
    set_groups({}, required_size_[0] != 0 ? required_size_ : Extent{group_size, 1, 1});
    ze_scythe_launch_t shape{};
    shape.localBytes = local_bytes;
    ze().KernelSetArgumentValue(handle(), ZE_SCYTHE_LAUNCH_ARGUMENT, sizeof shape, &shape);
    std::uint32_t count = 0;
    ze().KernelSuggestMaxCooperativeGroupCount(handle(), &count);
    return count;
  }

private:
  ze_group_count_t prepare(const Launch &launch, spirv::Outboxes &,
                           Reports &reports) const override {
    ze_scythe_launch_t whole{launch.closure,    {},      {}, {}, launch.local_bytes,
                             &Reports::receive, &reports};
    std::ranges::copy(launch.global_size, whole.globalSize);
    std::ranges::copy(launch.global_offset, whole.globalOffset);
    std::ranges::copy(launch.local_size, whole.groupSize);
    ze().KernelSetArgumentValue(handle(), ZE_SCYTHE_LAUNCH_ARGUMENT, sizeof whole, &whole);
    return {1, 1, 1};
  }

  Extent required_size_;
};

class KernelFromSpirv final : public spirv::SpirvKernel, public ZeKernel {
public:
  KernelFromSpirv(Device &device, Session &session, const abi::Kernel &kernel,
                  std::string_view name, const spirv::Code &code)
      : SpirvKernel(device, kernel, name, code), ZeKernel(session) {
    const std::vector<std::uint32_t> words = code.words();
    build(ZE_MODULE_FORMAT_IL_SPIRV, std::as_bytes(std::span(words)), abi::spirv_entry_name, name);
    set_up(handle(), *this);
  }

private:
  ze_group_count_t prepare(const Launch &launch, spirv::Outboxes &outboxes,
                           Reports &) const override {
    const spirv::Dispatch call = dispatch(launch, outboxes);
    ze().KernelSetArgumentValue(handle(), 0, call.block_bytes, call.block);
    ze().KernelSetArgumentValue(handle(), 1, call.local_bytes, nullptr);
    return set_groups(call.group_count, call.group_size);
  }
};

class BorrowedKernel final : public Kernel, public ZeKernel {
public:
  BorrowedKernel(const DeviceInfo &device, Session &session, ze_kernel_handle_t native)
      : ZeKernel(session) {
    max_work_group_size = device.max_work_group_size;
    set_up(native, *this);
  }

private:
  ze_group_count_t prepare(const Launch &launch, spirv::Outboxes &, Reports &) const override {
    const NativeArguments arguments(launch.closure);
    for (std::size_t index = 0; index < arguments.count(); ++index) {
      const NativeArguments::Entry entry = arguments[index];
      const bool is_local = entry.kind == NativeArguments::Kind::local;
      ze().KernelSetArgumentValue(handle(), index, entry.size,
                                  is_local ? nullptr : arguments.value_of(entry));
    }
    Extent groups;
    std::ranges::transform(launch.global_size, launch.local_size, groups.begin(), std::divides());
    return set_groups(groups, launch.local_size);
  }
};

} // namespace

void Reports::receive(void *self, ze_result_t result, const char *message) {
  Reports &reports = *static_cast<Reports *>(self);
  const std::lock_guard lock(reports.mutex_);
  reports.errors_.emplace_back(kind_of(result), message);
}

void Reports::move_to(std::vector<Error> &errors) {
  const std::lock_guard lock(mutex_);
  errors.insert(errors.end(), errors_.begin(), errors_.end());
  errors_.clear();
}

void ZeKernel::build(ze_module_format_t format, std::span<const std::byte> input, const char *entry,
                     std::string_view name) {
  auto source = blank<ze_module_desc_t>(ZE_STRUCTURE_TYPE_MODULE_DESC);
  source.format = format;
  source.inputSize = input.size();
  source.pInputModule = reinterpret_cast<const std::uint8_t *>(input.data());
  source.pBuildFlags = "";
  ze_module_handle_t module = nullptr;
  ze_module_build_log_handle_t log = nullptr;
  // A loader that wraps handles forgets the log of a failure, and then crashes on it.
  const bool can_read_log = !session_.driver.is_wrapped_by_loader;
  const ze_result_t result = ze().ModuleCreate.attempt(session_.context(), session_.device, &source,
                                                       &module, can_read_log ? &log : nullptr);
  const std::string text = can_read_log ? take_log(log) : explanation();
  if (result != ZE_RESULT_SUCCESS)
    throw Error(kind_of(result) != Error::Kind::runtime ? kind_of(result) : Error::Kind::build,
                "kernel '" + std::string(name) + "': zeModuleCreate failed with " +
                    name_of(result) + (text.empty() ? "" : "; the build log says:\n" + text));
  module_ = module;

  auto description = blank<ze_kernel_desc_t>(ZE_STRUCTURE_TYPE_KERNEL_DESC);
  description.pKernelName = entry;
  ze().KernelCreate(module_, &description, &handle_);
}

ze_kernel_properties_t ZeKernel::set_up(ze_kernel_handle_t handle, Kernel &kernel) {
  handle_ = handle;
  auto properties = blank<ze_kernel_properties_t>(ZE_STRUCTURE_TYPE_KERNEL_PROPERTIES);
  ze().KernelGetProperties(handle, &properties);
  ze().KernelSetIndirectAccess(handle, ZE_KERNEL_INDIRECT_ACCESS_FLAG_HOST |
                                           ZE_KERNEL_INDIRECT_ACCESS_FLAG_DEVICE |
                                           ZE_KERNEL_INDIRECT_ACCESS_FLAG_SHARED);
  if (const std::size_t limit = properties.maxNumSubgroups * properties.maxSubgroupSize)
    kernel.max_work_group_size = std::min(kernel.max_work_group_size, limit);
  kernel.private_bytes = properties.privateMemSize;
  return properties;
}

void ZeKernel::close() noexcept {
  if (module_ == nullptr)
    return;
  if (handle_ != nullptr)
    ze().KernelDestroy.attempt(handle_);
  ze().ModuleDestroy.attempt(module_);
}

std::unique_lock<std::mutex> ZeKernel::lock_arguments() {
  struct Lock : std::mutex {};
  return std::unique_lock<std::mutex>(runtime::immortal<Lock>());
}

ze_group_count_t ZeKernel::set_groups(const Extent &group_count, const Extent &group_size) const {
  if (std::ranges::max(group_count) > UINT32_MAX)
    throw Error(Error::Kind::nd_range, "the launch has more work-groups than Level Zero can count");
  ze().KernelSetGroupSize(handle_, group_size[0], group_size[1], group_size[2]);
  const auto count = [&](int axis) { return static_cast<std::uint32_t>(group_count[axis]); };
  return {count(0), count(1), count(2)};
}

void ZeKernel::append(ze_command_list_handle_t list, const Launch &launch,
                      spirv::Outboxes &outboxes, Reports &reports) const {
  const abi::KernelDescriptor *descriptor = launch.kernel->descriptor;
  const auto &start = descriptor != nullptr && (descriptor->flags & abi::synchronises_groups) != 0
                          ? ze().CommandListAppendLaunchCooperativeKernel
                          : ze().CommandListAppendLaunchKernel;
  const auto lock = lock_arguments();
  const ze_group_count_t groups = prepare(launch, outboxes, reports);
  start(list, handle_, &groups, nullptr, 0, nullptr);
}

std::unique_ptr<Kernel> load_kernel(Device &device, Session &session, const abi::Kernel &kernel,
                                    std::string_view name,
                                    std::span<const KernelRegistration> registrations) {
  if (session.driver.scythe)
    return std::make_unique<ResidentKernel>(device.info(), session, kernel, std::string(name),
                                            registrations);
  // Level Zero promises no sub-group operations beyond OpenCL's basic ones.
  return std::make_unique<KernelFromSpirv>(
      device, session, kernel, name, spirv::choose_code(name, registrations, device.info(), {}));
}

std::unique_ptr<Kernel> borrow_kernel(const DeviceInfo &device, Session &session,
                                      ze_kernel_handle_t handle) {
  return std::make_unique<BorrowedKernel>(device, session, handle);
}

} // namespace scythe::backend::level_zero
