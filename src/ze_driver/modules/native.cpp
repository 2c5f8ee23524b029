#include "ze_driver/modules/native.hpp"

#include <scythe/ze_scythe_module.h>

namespace scythe::ze {
namespace {

constexpr std::size_t local_alignment = 128;

std::size_t aligned(std::size_t offset, std::size_t alignment) {
  return offset + -offset % alignment;
}

class NativeFunction final : public Function {
public:
  explicit NativeFunction(const abi::Kernel &kernel) : kernel_(kernel) { native = &kernel_; }

  void check(std::uint32_t index, const Argument &argument) const override {
    // Each takes a byte at least, or is a sampler after an image.
    demand(index <= kernel_.closure_size, ZE_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_INDEX);
    demand(argument.size != 0 && argument.size <= UINT32_MAX &&
               argument.bytes.size() <= kernel_.closure_size,
           ZE_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_SIZE);
  }

  Closure pack(const Arguments &arguments) const override {
    Closure closure;
    std::uint32_t expected = 0;
    for (auto next = arguments.begin(); next != arguments.end();) {
      const auto &[index, argument] = *next++;
      if (index != expected++)
        refuse(ZE_RESULT_ERROR_INVALID_ARGUMENT,
               "kernel '" + name + "' lacks argument " + std::to_string(expected - 1));
      demand(!argument.sampler, ZE_RESULT_ERROR_INVALID_ARGUMENT, "a sampler must follow an image");
      if (argument.bytes.empty()) {
        const std::size_t offset = aligned(closure.local_bytes, local_alignment);
        closure.local_bytes = offset + argument.size;
        append(closure.bytes, std::as_bytes(std::span(&offset, 1)));
      } else if (argument.image) {
        const bool is_sampled = next != arguments.end() && next->second.sampler;
        const std::uint64_t handle =
            argument.image->bindless_handle(is_sampled ? next++->second.sampler.get() : nullptr);
        expected += is_sampled;
        append(closure.bytes, std::as_bytes(std::span(&handle, 1)));
      } else {
        append(closure.bytes, argument.bytes);
      }
    }

    // An object without members has one byte.
    const std::size_t given = closure.bytes.size();
    if (aligned(std::max<std::size_t>(given, 1), kernel_.closure_alignment) != kernel_.closure_size)
      refuse(ZE_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_SIZE,
             "kernel '" + name + "' takes " + std::to_string(kernel_.closure_size) +
                 " bytes of arguments, and was given " + std::to_string(given));
    closure.bytes.resize(kernel_.closure_size);
    return closure;
  }

private:
  /// A value is aligned as strictly as its size allows, up to that of a pointer.
  static void append(std::vector<std::byte> &closure, std::span<const std::byte> value) {
    const std::size_t sizes = value.size() | sizeof(void *);
    closure.resize(aligned(closure.size(), sizes & -sizes));
    closure.insert(closure.end(), value.begin(), value.end());
  }

  const abi::Kernel kernel_;
};

class ResidentKernel final : public Module {
public:
  ResidentKernel(Device &device, const ze_scythe_resident_kernel_t &input)
      : Module(device, {}), kernel_(required(static_cast<const abi::Kernel *>(input.kernel))) {
    demand(ZE_MAJOR_VERSION(input.version) == 1, ZE_RESULT_ERROR_UNSUPPORTED_VERSION);
    names = {&required(input.name)};
    for (const auto [address, index] : std::span(input.registrations, input.registrationCount)) {
      const auto &module = required(static_cast<const abi::ModuleDescriptor *>(address));
      demand(module.magic == abi::format_magic && module.version <= abi::format_version &&
                 index < module.kernel_count,
             ZE_RESULT_ERROR_INVALID_NATIVE_BINARY,
             "the kernel's descriptor is damaged, or newer than the driver");
      registrations_.push_back({&module, index});
    }
  }

private:
  std::unique_ptr<Function> load(std::size_t) override {
    return load_native_function(device, kernel_, names.front(), registrations_);
  }

  const abi::Kernel kernel_;
  std::vector<backend::KernelRegistration> registrations_;
};

} // namespace

std::unique_ptr<Function>
load_native_function(Device &device, const abi::Kernel &kernel, std::string_view name,
                     std::span<const backend::KernelRegistration> registrations) {
  for (const backend::KernelRegistration &registration : registrations)
    services().prepare_globals(registration.descriptor(), device.worker);
  auto function = std::make_unique<NativeFunction>(kernel);
  function->loaded = device.worker.prepare(kernel, name, registrations);
  if (const abi::KernelDescriptor *descriptor = function->loaded->descriptor) {
    function->required_sub_group_size = descriptor->sub_group_size;
    if (const auto &[x, y, z] = descriptor->work_group_size; x != 0)
      function->required_group_size = {x, std::max(y, 1U), std::max(z, 1U)};
  }
  const std::size_t width = function->required_sub_group_size;
  if (width != 0 && std::ranges::count(device.info.sub_group_sizes, width) == 0)
    refuse(ZE_RESULT_ERROR_INVALID_NATIVE_BINARY,
           "kernel '" + std::string(name) + "' requires sub-groups of " + std::to_string(width));
  return function;
}

bool is_resident_kernel(std::string_view input) {
  ze_scythe_resident_kernel_t resident{};
  return input.copy(reinterpret_cast<char *>(&resident), sizeof resident) == sizeof resident &&
         resident.self == static_cast<const void *>(input.data());
}

std::shared_ptr<Module> load_resident_kernel(Device &device, std::string_view input) {
  const auto module = std::make_shared<ResidentKernel>(
      device, *reinterpret_cast<const ze_scythe_resident_kernel_t *>(input.data()));
  // At once, so that the build log can say why it does not load.
  module->function(module->names.front());
  return module;
}

} // namespace scythe::ze
