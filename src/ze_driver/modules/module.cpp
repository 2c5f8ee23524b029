#include "ze_driver/modules/module.hpp"

namespace scythe::ze {

const Function &Module::function(const std::string &name) {
  const auto listed = std::ranges::find(names, name);
  if (listed == names.end())
    refuse(ZE_RESULT_ERROR_INVALID_KERNEL_NAME, "the module has no kernel named '" + name + "'");
  const std::lock_guard lock(mutex_);
  std::unique_ptr<Function> &function = functions_[name];
  if (!function) {
    function = load(listed - names.begin());
    function->name = name;
  }
  return *function;
}

namespace {

struct BuildLog {
  using Handle = ze_module_build_log_handle_t;
  std::string text;
};

std::shared_ptr<Module> make_module(Device &device, const ze_module_desc_t &description) {
  demand(description.format <= ZE_MODULE_FORMAT_NATIVE, ZE_RESULT_ERROR_INVALID_ENUMERATION);
  demand(chained<ze_base_desc_t>(description.pNext, ZE_STRUCTURE_TYPE_MODULE_PROGRAM_EXP_DESC) ==
             nullptr,
         ZE_RESULT_ERROR_UNSUPPORTED_FEATURE, "a module cannot be linked from several");
  const std::string_view input(reinterpret_cast<const char *>(&required(description.pInputModule)),
                               description.inputSize);
  demand(!input.empty(), ZE_RESULT_ERROR_INVALID_SIZE, "the module is empty");

  if (description.format == ZE_MODULE_FORMAT_IL_SPIRV || is_spirv(input))
    return build_spirv(device, input, description.pBuildFlags, description.pConstants);
  return is_resident_kernel(input) ? load_resident_kernel(device, input)
                                   : load_kernel_file(device, input);
}

void create_module(ze_context_handle_t context, ze_device_handle_t device,
                   const ze_module_desc_t *description, ze_module_handle_t *module,
                   ze_module_build_log_handle_t *log) {
  const auto leave_log = [&](const char *text) {
    if (log != nullptr)
      create<BuildLog>(log, text);
  };
  try {
    Device &target = find<Context>(context)->member(device);
    required(module) = nullptr;
    *module = Handles<Module>::add(make_module(target, required(description)));
  } catch (const std::exception &error) {
    leave_log(error.what());
    throw;
  }
  leave_log("");
}

void get_log(ze_module_build_log_handle_t handle, std::size_t *size, char *buffer) {
  const auto log = find<BuildLog>(handle);
  copy_out({log->text.c_str(), log->text.size() + 1}, size, buffer);
  if (buffer != nullptr)
    buffer[*size - 1] = '\0';
}

/// No module has imports, so all are linked already.
void link(std::uint32_t count, ze_module_handle_t *modules, ze_module_build_log_handle_t *log) {
  for (ze_module_handle_t module : std::span(&required(modules), count))
    find<Module>(module);
  if (log != nullptr)
    create<BuildLog>(log);
}

void get_binary(ze_module_handle_t handle, std::size_t *size, std::uint8_t *buffer) {
  const auto module = find<Module>(handle);
  demand(!module->binary.empty(), ZE_RESULT_ERROR_UNSUPPORTED_FEATURE,
         "this module cannot be made again from bytes");
  copy_out(module->binary, size, buffer);
}

void get_global(ze_module_handle_t module, const char *name, std::size_t *size, void **address) {
  const std::span<std::byte> global = find<Module>(module)->global(&required(name));
  demand(!global.empty(), ZE_RESULT_ERROR_INVALID_GLOBAL_NAME,
         "no kernel of the module uses a device_global of that name");
  if (size != nullptr)
    *size = global.size();
  if (address != nullptr)
    *address = global.data();
}

void get_names(ze_module_handle_t handle, std::uint32_t *count, const char **names) {
  const auto module = find<Module>(handle);
  auto next = module->names.begin();
  for (const char *&name : room_for(module->names.size(), count, names))
    name = next++->c_str();
}

void get_properties(ze_module_handle_t module, ze_module_properties_t *properties) {
  find<Module>(module);
  cleared(properties);
}

} // namespace

void fill(ze_module_dditable_t &table) {
  table.pfnCreate = entry<create_module>;
  table.pfnDestroy = destroy_entry<Module>;
  table.pfnDynamicLink = entry<link>;
  table.pfnGetNativeBinary = entry<get_binary>;
  table.pfnGetGlobalPointer = entry<get_global>;
  table.pfnGetKernelNames = entry<get_names>;
  table.pfnGetProperties = entry<get_properties>;
}

void fill(ze_module_build_log_dditable_t &table) {
  table.pfnDestroy = destroy_entry<BuildLog>;
  table.pfnGetString = entry<get_log>;
}

} // namespace scythe::ze
