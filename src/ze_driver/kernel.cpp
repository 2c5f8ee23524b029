// Kernels, and the commands that launch them.
#include "ze_driver/command_list.hpp"
#include "ze_driver/modules/module.hpp"

#include <scythe/ze_scythe_module.h>

#include <cstdio>
#include <utility>

namespace scythe::ze {
namespace {

std::size_t product(const Sizes &sizes) { return sizes[0] * sizes[1] * sizes[2]; }

/// A launch that lacks only its stream.
struct Plan {
  std::shared_ptr<Module> module;
  const Function *function;
  std::vector<std::byte> closure{};
  backend::Launch launch{};
  /// They hold the images.
  Arguments arguments{};
  decltype(Command::report) report{};

  backend::Ticket run(backend::Stream &stream) const {
    if (std::ranges::count(launch.global_size, 0) != 0)
      return 0;
    backend::Launch complete = launch;
    complete.kernel = function->loaded.get();
    complete.closure = closure.data();
    const backend::Ticket ticket = stream.launch(complete);
    if (traces_launches())
      std::fprintf(stderr, "libze_scythe: kernel '%s' runs on %s, %s\n", function->name.c_str(),
                   module->device.driver.platform.name.c_str(), module->device.info.name.c_str());
    return ticket;
  }

  /// Gives a plan that has a work-group size its global one.
  void set_group_count(const ze_group_count_t &groups) {
    const backend::DeviceInfo &device = module->device.info;
    const abi::Kernel *native = function->native;
    const Sizes counts{groups.groupCountX, groups.groupCountY, groups.groupCountZ};
    for (std::size_t axis = 0; axis < 3; ++axis) {
      launch.global_size[axis] = counts[axis] * launch.local_size[axis];
      const bool has_axis = native == nullptr || (native->kind != abi::KernelKind::single_task &&
                                                  axis < native->dimensions);
      demand(counts[axis] <= device.max_group_count[axis] &&
                 (has_axis || launch.global_size[axis] <= 1),
             ZE_RESULT_ERROR_INVALID_GLOBAL_WIDTH_DIMENSION,
             "the launch is too large, or has more dimensions than the kernel");
    }
    const abi::KernelDescriptor *descriptor = function->loaded->descriptor;
    demand(descriptor == nullptr || (descriptor->flags & abi::synchronises_groups) == 0 ||
               product(counts) <= function->loaded->max_resident_groups(product(launch.local_size),
                                                                        launch.local_bytes),
           ZE_RESULT_ERROR_INVALID_GLOBAL_WIDTH_DIMENSION,
           "the kernel has a root barrier, and not all of its groups can run at once");
  }
};

struct Kernel {
  using Handle = ze_kernel_handle_t;

  std::shared_ptr<Module> module;
  const Function &function;
  Sizes group_size{1, 1, 1};
  Sizes offset{};
  Arguments arguments{};
  ze_kernel_indirect_access_flags_t indirect_access = 0;
  /// From a `ze_scythe_launch_t`.
  std::optional<Plan> next_launch{};

  std::size_t sub_group_size() const {
    return function.required_sub_group_size != 0 ? function.required_sub_group_size
                                                 : module->device.info.sub_group_sizes.back();
  }

  /// Lacks the group count.
  Plan plan() const {
    auto [bytes, local_bytes] = function.pack(arguments);
    const std::size_t limit = module->device.info.local_memory_bytes;
    demand(local_bytes <= limit && local_bytes + function.loaded->static_local_bytes <= limit,
           ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY, "the kernel needs too much local memory");
    demand(function.required_group_size == Sizes{} || function.required_group_size == group_size,
           ZE_RESULT_ERROR_INVALID_GROUP_SIZE_DIMENSION, "the kernel requires another group size");
    return {module,
            &function,
            std::move(bytes),
            {.global_offset = offset, .local_size = group_size, .local_bytes = local_bytes},
            arguments};
  }
};

void create_kernel(ze_module_handle_t handle, const ze_kernel_desc_t *description,
                   ze_kernel_handle_t *kernel) {
  const auto module = find<Module>(handle);
  const Function &function = module->function(&required(required(description).pKernelName));
  demand(function.native == nullptr ||
             function.native->closure_size <= module->device.info.max_closure_bytes,
         ZE_RESULT_ERROR_UNSUPPORTED_SIZE, "the kernel's arguments are too large for the device");
  create<Kernel>(kernel, module, function);
}

void set_group_size(ze_kernel_handle_t handle, std::uint32_t x, std::uint32_t y, std::uint32_t z) {
  const auto kernel = find<Kernel>(handle);
  const Sizes size{x, y, z};
  const Sizes &required_size = kernel->function.required_group_size;
  demand(std::ranges::equal(size, kernel->module->device.info.max_local_size, std::less_equal()) &&
             product(size) != 0 && product(size) <= kernel->function.loaded->max_work_group_size &&
             (required_size == Sizes{} || required_size == size),
         ZE_RESULT_ERROR_INVALID_GROUP_SIZE_DIMENSION);
  kernel->group_size = size;
}

void suggest_group_size(ze_kernel_handle_t handle, std::uint32_t global_x, std::uint32_t global_y,
                        std::uint32_t global_z, std::uint32_t *x, std::uint32_t *y,
                        std::uint32_t *z) {
  const auto kernel = find<Kernel>(handle);
  const Sizes global{global_x, global_y, global_z};
  demand(std::ranges::count(global, 0) == 0, ZE_RESULT_ERROR_INVALID_GLOBAL_WIDTH_DIMENSION);
  Sizes size = kernel->function.required_group_size;
  std::size_t room = std::min<std::size_t>(256, kernel->function.loaded->max_work_group_size);
  for (std::size_t axis = 0; axis < 3 && size[axis] == 0; ++axis) {
    size[axis] = std::min(room, kernel->module->device.info.max_local_size[axis]);
    while (global[axis] % size[axis] != 0)
      --size[axis];
    room /= size[axis];
  }
  required(x) = size[0];
  required(y) = size[1];
  required(z) = size[2];
}

void suggest_group_count(ze_kernel_handle_t handle, std::uint32_t *count) {
  const auto kernel = find<Kernel>(handle);
  const std::optional<Plan> next = std::exchange(kernel->next_launch, std::nullopt);
  std::size_t local_bytes = next ? next->launch.local_bytes : 0;
  for (const auto &[index, argument] : kernel->arguments)
    local_bytes += !next && argument.bytes.empty() ? argument.size : 0;
  required(count) = std::min<std::size_t>(
      kernel->function.loaded->max_resident_groups(product(kernel->group_size), local_bytes),
      UINT32_MAX);
}

void set_next_launch(Kernel &kernel, const ze_scythe_launch_t &given) {
  Plan plan{kernel.module, &kernel.function};
  if (const auto *closure = static_cast<const std::byte *>(given.closure))
    plan.closure.assign(closure, closure + kernel.function.native->closure_size);
  std::ranges::copy(given.globalSize, plan.launch.global_size.begin());
  std::ranges::copy(given.globalOffset, plan.launch.global_offset.begin());
  std::ranges::copy(given.groupSize, plan.launch.local_size.begin());
  plan.launch.local_bytes = given.localBytes;
  if (given.report != nullptr)
    plan.report = std::bind_front(given.report, given.listener);
  kernel.next_launch = std::move(plan);
}

void set_argument(ze_kernel_handle_t handle, std::uint32_t index, std::size_t size,
                  const void *value) {
  const auto kernel = find<Kernel>(handle);
  if (index == ZE_SCYTHE_LAUNCH_ARGUMENT && kernel->function.native != nullptr) {
    demand(size == sizeof(ze_scythe_launch_t), ZE_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_SIZE);
    return set_next_launch(*kernel, required(static_cast<const ze_scythe_launch_t *>(value)));
  }

  Argument argument{size};
  if (const auto *bytes = static_cast<const std::byte *>(value)) {
    demand(size != 0 && size <= kernel->module->device.info.max_closure_bytes,
           ZE_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_SIZE);
    argument.bytes.assign(bytes, bytes + size);
  }
  if (void *object = nullptr; value != nullptr && size == sizeof object) {
    std::memcpy(static_cast<void *>(&object), value, size);
    argument.image = Handles<Image>::try_find(static_cast<Image::Handle>(object));
    argument.sampler = Handles<Sampler>::try_find(static_cast<Sampler::Handle>(object));
  }
  kernel->function.check(index, argument);
  kernel->arguments.insert_or_assign(index, std::move(argument));
}

void set_offset(ze_kernel_handle_t kernel, std::uint32_t x, std::uint32_t y, std::uint32_t z) {
  find<Kernel>(kernel)->offset = {x, y, z};
}

// Kernels may use all memory, whatever this says.
void set_indirect_access(ze_kernel_handle_t kernel, ze_kernel_indirect_access_flags_t flags) {
  find<Kernel>(kernel)->indirect_access = flags;
}

void get_indirect_access(ze_kernel_handle_t handle, ze_kernel_indirect_access_flags_t *flags) {
  const auto kernel = find<Kernel>(handle);
  required(flags) = kernel->indirect_access;
}

/// A driver is free to take no hint.
void set_cache_config(ze_kernel_handle_t kernel, ze_cache_config_flags_t) { find<Kernel>(kernel); }

void get_properties(ze_kernel_handle_t handle, ze_kernel_properties_t *properties) {
  const auto kernel = find<Kernel>(handle);
  const Function &function = kernel->function;
  ze_kernel_properties_t &out = cleared(properties);
  out.numKernelArgs = function.argument_count;
  out.requiredGroupSizeX = function.required_group_size[0];
  out.requiredGroupSizeY = function.required_group_size[1];
  out.requiredGroupSizeZ = function.required_group_size[2];
  out.requiredSubgroupSize = function.required_sub_group_size;
  out.maxSubgroupSize = kernel->sub_group_size();
  out.maxNumSubgroups = function.loaded->max_work_group_size / out.maxSubgroupSize;
  out.localMemSize = function.loaded->static_local_bytes;
  out.privateMemSize = function.loaded->private_bytes;
  if (auto *preferred = chained<ze_kernel_preferred_group_size_properties_t>(
          out.pNext, ZE_STRUCTURE_TYPE_KERNEL_PREFERRED_GROUP_SIZE_PROPERTIES))
    preferred->preferredMultiple = out.maxSubgroupSize;
}

void get_name(ze_kernel_handle_t handle, std::size_t *size, char *buffer) {
  const auto kernel = find<Kernel>(handle);
  copy_out({kernel->function.name.c_str(), kernel->function.name.size() + 1}, size, buffer);
  if (buffer != nullptr)
    buffer[*size - 1] = '\0';
}

std::shared_ptr<Kernel> kernel_for(const CommandList &list, ze_kernel_handle_t handle) {
  auto kernel = find<Kernel>(handle);
  demand(&kernel->module->device == &list.device(), ZE_RESULT_ERROR_INVALID_ARGUMENT,
         "the kernel and the command list are for different devices");
  return kernel;
}

void launch(ze_command_list_handle_t target, ze_kernel_handle_t handle,
            const ze_group_count_t *groups, ze_event_handle_t signal, std::uint32_t count,
            ze_event_handle_t *waits) {
  const auto list = find<CommandList>(target);
  const auto kernel = kernel_for(*list, handle);
  std::optional<Plan> plan = std::exchange(kernel->next_launch, std::nullopt);
  if (plan)
    demand(!plan->closure.empty(), ZE_RESULT_ERROR_INVALID_NULL_POINTER);
  else
    plan.emplace(kernel->plan()).set_group_count(required(groups));
  auto report = plan->report;
  list->append({.work = std::bind_front(&Plan::run, std::move(*plan)), .report = std::move(report)},
               {signal, count, waits});
}

void launch_indirectly(ze_command_list_handle_t target, ze_kernel_handle_t handle,
                       const ze_group_count_t *groups, ze_event_handle_t signal,
                       std::uint32_t count, ze_event_handle_t *waits) {
  const auto list = find<CommandList>(target);
  const auto run = [plan = kernel_for(*list, handle)->plan(),
                    source = &required(groups)](backend::Stream &stream) {
    ze_group_count_t counts{};
    stream.wait(stream.copy(&counts, source, sizeof counts));
    Plan sized = plan;
    sized.set_group_count(counts);
    return sized.run(stream);
  };
  list->append({run}, {signal, count, waits});
}

} // namespace

void fill(ze_kernel_dditable_t &table) {
  table.pfnCreate = entry<create_kernel>;
  table.pfnDestroy = destroy_entry<Kernel>;
  table.pfnSetCacheConfig = entry<set_cache_config>;
  table.pfnSetGroupSize = entry<set_group_size>;
  table.pfnSuggestGroupSize = entry<suggest_group_size>;
  table.pfnSuggestMaxCooperativeGroupCount = entry<suggest_group_count>;
  table.pfnSetArgumentValue = entry<set_argument>;
  table.pfnSetIndirectAccess = entry<set_indirect_access>;
  table.pfnGetIndirectAccess = entry<get_indirect_access>;
  table.pfnGetProperties = entry<get_properties>;
  table.pfnGetName = entry<get_name>;
}

void fill(ze_kernel_exp_dditable_t &table) { table.pfnSetGlobalOffsetExp = entry<set_offset>; }

void fill_launches(ze_command_list_dditable_t &table) {
  table.pfnAppendLaunchKernel = table.pfnAppendLaunchCooperativeKernel = entry<launch>;
  table.pfnAppendLaunchKernelIndirect = entry<launch_indirectly>;
}

} // namespace scythe::ze
