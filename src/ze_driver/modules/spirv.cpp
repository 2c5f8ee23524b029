// Modules of any compiler's SPIR-V, which the device's own driver builds.
#include "runtime/native_arguments.hpp"
#include "ze_driver/modules/module.hpp"

#include <sstream>

namespace scythe::ze {
namespace {

constexpr std::uint32_t spirv_magic = 0x07230203;
constexpr std::size_t max_value_bytes = 1 << 20;

struct Type {
  enum class Kind { value, pointer, local, opaque };

  Kind kind = Kind::value;
  /// Zero where it is not known.
  std::size_t bytes = 0;
};

/// What Level Zero leaves a driver to find out: the types of parameters and of constants.
class Declarations {
public:
  explicit Declarations(std::string_view spirv) {
    constexpr std::size_t header_words = 5;
    demand(is_spirv(spirv) && spirv.size() % 4 == 0 && spirv.size() > 4 * header_words,
           ZE_RESULT_ERROR_MODULE_BUILD_FAILURE, "the module is not SPIR-V");
    std::vector<std::uint32_t> words(spirv.size() / 4);
    spirv.copy(reinterpret_cast<char *>(words.data()), spirv.size());
    for (auto rest = std::span(words).subspan(header_words); !rest.empty();) {
      const std::size_t length = rest.front() >> 16;
      demand(length != 0 && length <= rest.size(), ZE_RESULT_ERROR_MODULE_BUILD_FAILURE,
             "the SPIR-V is damaged or cut short");
      read(rest.front() & 0xffff, rest.subspan(1, length - 1));
      rest = rest.subspan(length);
    }
  }

  std::vector<Type> parameters_of(const std::string &kernel) {
    return parameters_[entries_[kernel]];
  }
  /// Zero if the module has no such constant.
  std::size_t bytes_of_constant(std::uint32_t id) { return types_[constants_[id]].bytes; }

private:
  enum Opcode {
    entry_point = 15,
    type_bool = 20,
    type_int = 21,
    type_float = 22,
    type_image = 25,
    type_sampler = 26,
    type_sampled_image = 27,
    type_pointer = 32,
    constant_true = 48,
    constant_false = 49,
    constant = 50,
    function = 54,
    parameter = 55,
    decorate = 71,
  };

  void read(std::uint32_t opcode, std::span<const std::uint32_t> operands) {
    constexpr std::uint32_t spec_id = 1;
    constexpr std::uint32_t workgroup = 4;
    constexpr std::uint32_t private_to_function = 7;
    const auto operand = [&](std::size_t i) { return i < operands.size() ? operands[i] : 0; };
    switch (opcode) {
    case entry_point:
      if (operands.size() > 2) {
        const auto *name = reinterpret_cast<const char *>(&operands[2]);
        entries_[{name, strnlen(name, 4 * (operands.size() - 2))}] = operand(1);
      }
      break;
    case decorate:
      if (operand(1) == spec_id)
        constants_[operand(2)] = operand(0);
      break;
    case type_bool:
    case type_int:
    case type_float:
      types_[operand(0)].bytes = std::max(operand(1) / 8, 1U);
      break;
    case type_image:
    case type_sampler:
    case type_sampled_image:
      types_[operand(0)].kind = Type::Kind::opaque;
      break;
    case type_pointer:
      // A struct that is passed by value is such a private pointer.
      if (operand(1) != private_to_function)
        types_[operand(0)] = operand(1) == workgroup ? Type{Type::Kind::local}
                                                     : Type{Type::Kind::pointer, sizeof(void *)};
      break;
    case constant_true:
    case constant_false:
    case constant:
      types_[operand(1)] = types_[operand(0)];
      break;
    case function:
      function_ = operand(1);
      break;
    case parameter:
      parameters_[function_].push_back(types_[operand(0)]);
      break;
    default:
      break;
    }
  }

  // All by SPIR-V's ids, or giving one.
  std::unordered_map<std::uint32_t, Type> types_;
  std::unordered_map<std::uint32_t, std::vector<Type>> parameters_;
  std::map<std::string, std::uint32_t> entries_;
  std::map<std::uint32_t, std::uint32_t> constants_;
  std::uint32_t function_ = 0;
};

class SpirvFunction final : public Function {
public:
  SpirvFunction(std::unique_ptr<backend::SpirvKernel> kernel, std::vector<Type> parameters)
      : parameters_(std::move(parameters)) {
    argument_count = parameters_.size();
    required_group_size = kernel->required_group_size;
    required_sub_group_size = kernel->required_sub_group_size;
    loaded = std::move(kernel);
  }

  void check(std::uint32_t index, const Argument &argument) const override {
    demand(index < parameters_.size(), ZE_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_INDEX);
    const auto [kind, bytes] = parameters_[index];
    demand(kind != Type::Kind::opaque, ZE_RESULT_ERROR_UNSUPPORTED_FEATURE,
           "only a native kernel takes images and samplers");
    const bool is_null = argument.bytes.empty();
    // Any other null value stands for zeros.
    demand(kind == Type::Kind::local ? is_null
           : bytes != 0 ? argument.size == bytes || (is_null && kind == Type::Kind::pointer)
                        : argument.size != 0 && argument.size <= max_value_bytes,
           ZE_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_SIZE);
  }

  Closure pack(const Arguments &arguments) const override {
    using backend::NativeArguments;
    if (arguments.size() != parameters_.size())
      refuse(ZE_RESULT_ERROR_INVALID_ARGUMENT,
             "kernel '" + name + "' has arguments that are unset");
    Closure closure;
    std::vector<std::byte> values;
    std::vector<NativeArguments::Entry> entries;
    for (const auto &[index, argument] : arguments) {
      if (parameters_[index].kind == Type::Kind::local) {
        entries.push_back(
            {NativeArguments::Kind::local, values.size(), std::max<std::size_t>(argument.size, 1)});
        closure.local_bytes += argument.size;
        continue;
      }
      const std::size_t start = values.size();
      values.insert(values.end(), argument.bytes.begin(), argument.bytes.end());
      if (argument.bytes.empty())
        values.resize(start +
                      (parameters_[index].bytes != 0 ? parameters_[index].bytes : argument.size));
      entries.push_back({NativeArguments::Kind::value, start, values.size() - start});
    }
    closure.bytes = NativeArguments::pack(values, entries);
    return closure;
  }

private:
  const std::vector<Type> parameters_;
};

class SpirvModule final : public Module {
public:
  SpirvModule(Device &device, std::string_view binary, Declarations declarations,
              std::unique_ptr<backend::SpirvModule> built)
      : Module(device, binary), declarations_(std::move(declarations)), built_(std::move(built)) {
    names = built_->kernel_names();
  }
  ~SpirvModule() override { unload_functions(); }

private:
  std::unique_ptr<Function> load(std::size_t index) override {
    return std::make_unique<SpirvFunction>(built_->make_kernel(names[index]),
                                           declarations_.parameters_of(names[index]));
  }

  Declarations declarations_;
  const std::unique_ptr<backend::SpirvModule> built_;
};

/// Level Zero's own options only tune code, and OpenCL has a word for just one of them.
std::string options_for_opencl(const char *options) {
  std::string kept;
  std::istringstream words(options != nullptr ? options : "");
  for (std::string word; words >> word;)
    if (word == "-ze-opt-disable")
      kept += " -cl-opt-disable";
    else if (word.starts_with("-cl-"))
      kept += " " + word;
  return kept;
}

} // namespace

bool is_spirv(std::string_view input) {
  return input.starts_with({reinterpret_cast<const char *>(&spirv_magic), sizeof spirv_magic});
}

std::shared_ptr<Module> build_spirv(Device &device, std::string_view spirv, const char *options,
                                    const ze_module_constants_t *constants) {
  Declarations declarations(spirv);
  if (device.spirv_modules() == nullptr)
    refuse(ZE_RESULT_ERROR_UNSUPPORTED_FEATURE,
           device.info.name + " takes only native modules; SPIR-V needs a device of OpenCL");
  std::vector<backend::SpirvConstant> values;
  for (std::size_t i = 0; constants != nullptr && i < constants->numConstants; ++i) {
    const std::uint32_t id = (&required(constants->pConstantIds))[i];
    const auto *value = static_cast<const std::byte *>((&required(constants->pConstantValues))[i]);
    if (const std::size_t bytes = declarations.bytes_of_constant(id))
      values.push_back({id, {&required(value), bytes}});
  }
  auto built = device.spirv_modules()->build(std::as_bytes(std::span(spirv)),
                                             options_for_opencl(options), values);
  // The SPIR-V would come back without the values of its constants.
  return std::make_shared<SpirvModule>(device, values.empty() ? spirv : "", std::move(declarations),
                                       std::move(built));
}

} // namespace scythe::ze
