// What every kind of module offers.
#pragma once

#include "ze_driver/image.hpp"

namespace scythe::ze {

using Sizes = std::array<std::size_t, 3>;

/// What `zeKernelSetArgumentValue` was given.
struct Argument {
  std::size_t size;
  /// Empty if the value was null.
  std::vector<std::byte> bytes{};
  // If the value was the handle of one.
  std::shared_ptr<Image> image{};
  std::shared_ptr<Sampler> sampler{};
};

using Arguments = std::map<std::uint32_t, Argument>;

struct Closure {
  std::vector<std::byte> bytes;
  std::size_t local_bytes = 0;
};

/// One kernel of a module, loaded on its device.
class Function {
public:
  virtual ~Function() = default;

  /// Refuses an argument that the kernel cannot take there.
  virtual void check(std::uint32_t index, const Argument &argument) const = 0;
  /// Refuses if some are missing.
  virtual Closure pack(const Arguments &arguments) const = 0;

  std::string name;
  std::unique_ptr<backend::Kernel> loaded;
  /// Null for a kernel of a SPIR-V module.
  const abi::Kernel *native = nullptr;
  std::uint32_t argument_count = 1;
  /// Zero where the kernel requires none.
  Sizes required_group_size{};
  std::uint32_t required_sub_group_size = 0;
};

class Module {
public:
  using Handle = ze_module_handle_t;

  Module(Device &device, std::string_view binary) : device(device), binary(binary) {}
  virtual ~Module() = default;

  /// Loads it on first use.
  const Function &function(const std::string &name);
  /// The device's copy of a variable. It is empty if there is none of that name.
  virtual std::span<std::byte> global(const char * /*name*/) { return {}; }

  Device &device;
  /// What the module can be made from again, if anything.
  const std::string binary;
  std::vector<std::string> names;

protected:
  /// `index` is into `names`.
  virtual std::unique_ptr<Function> load(std::size_t index) = 0;
  /// For a destructor that takes away what they need.
  void unload_functions() { functions_.clear(); }

private:
  std::mutex mutex_;
  std::map<std::string, std::unique_ptr<Function>> functions_;
};

bool is_resident_kernel(std::string_view input);
std::shared_ptr<Module> load_resident_kernel(Device &device, std::string_view input);

std::shared_ptr<Module> load_kernel_file(Device &device, std::string_view file);

bool is_spirv(std::string_view input);
std::shared_ptr<Module> build_spirv(Device &device, std::string_view spirv, const char *options,
                                    const ze_module_constants_t *constants);

} // namespace scythe::ze
