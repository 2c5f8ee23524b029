#include "backends/opencl/modules.hpp"

#include "backends/opencl/interop.hpp"
#include "backends/opencl/program.hpp"

#include <ranges>

namespace scythe::backend::opencl {
namespace {

class Module final : public SpirvModule {
public:
  Module(const Context &context, Program program)
      : context_(context), program_(std::move(program)) {}

  std::vector<std::string> kernel_names() override {
    const std::string list =
        ask_text(api().clGetProgramInfo, program_.get(), CL_PROGRAM_KERNEL_NAMES);
    std::vector<std::string> names;
    for (const auto name : std::views::split(list, ';'))
      names.emplace_back(name.begin(), name.end());
    return names;
  }

  std::unique_ptr<SpirvKernel> make_kernel(const std::string &name) override {
    const Function function = make_function(program_.get(), name.c_str());
    return make_native_kernel(context_, function.get(), function);
  }

private:
  const Context &context_;
  Program program_;
};

class Modules final : public SpirvModules {
public:
  explicit Modules(const Context &context) : context_(context) {}

  std::unique_ptr<SpirvModule> build(std::span<const std::byte> spirv, const std::string &options,
                                     std::span<const SpirvConstant> constants) override {
    Program program = load_spirv(context_, spirv);
    for (const auto &[id, value] : constants)
      check_build(
          api().clSetProgramSpecializationConstant(program.get(), id, value.size(), value.data()),
          nullptr, "a SPIR-V module with constant " + std::to_string(id));
    build_program(context_, program.get(), options + " -cl-kernel-arg-info", "a SPIR-V module");
    return std::make_unique<Module>(context_, std::move(program));
  }

private:
  const Context &context_;
};

ProgramState state_of(const Context &context, cl_program program) {
  switch (ask<cl_program_binary_type>(api().clGetProgramBuildInfo, program, context.device,
                                      CL_PROGRAM_BINARY_TYPE)) {
  case CL_PROGRAM_BINARY_TYPE_NONE:
    return ProgramState::input;
  case CL_PROGRAM_BINARY_TYPE_EXECUTABLE:
    return ProgramState::executable;
  default:
    return ProgramState::object;
  }
}

} // namespace

std::unique_ptr<SpirvModules> make_spirv_modules(const Context &context) {
  return std::make_unique<Modules>(context);
}

Program advance_programs(const Context &context, std::vector<NativeHandle> &programs,
                         ProgramState state) {
  std::vector<cl_program> unlinked;
  for (const NativeHandle handle : programs) {
    auto *program = as<cl_program>(handle);
    if (ask<cl_context>(api().clGetProgramInfo, program, CL_PROGRAM_CONTEXT) != context.handle())
      throw Error(Error::Kind::invalid, "the OpenCL program belongs to another context");
    if (state_of(context, program) > state)
      throw Error(Error::Kind::invalid,
                  "the OpenCL program is already past the bundle's state; ask for a later one");
    if (state_of(context, program) < state)
      unlinked.push_back(program);
  }

  // Null stands for all of a program's devices.
  const bool builds_in_place = state == ProgramState::executable && unlinked.size() == 1 &&
                               state_of(context, unlinked[0]) == ProgramState::input;
  for (cl_program program : unlinked)
    if (state_of(context, program) == ProgramState::input)
      check_build(builds_in_place ? api().clBuildProgram(program, 0, nullptr, "", nullptr, nullptr)
                                  : api().clCompileProgram(program, 0, nullptr, "", 0, nullptr,
                                                           nullptr, nullptr, nullptr),
                  program, "a program");
  if (state != ProgramState::executable || builds_in_place || unlinked.empty())
    return {};

  cl_int status = CL_SUCCESS;
  Program linked(api().clLinkProgram(context.handle(), 0, nullptr, "", unlinked.size(),
                                     unlinked.data(), nullptr, nullptr, &status));
  check_build(status, linked.get(), "programs into one");
  std::erase_if(programs, [&](NativeHandle handle) {
    return std::ranges::count(unlinked, as<cl_program>(handle)) != 0;
  });
  return linked;
}

} // namespace scythe::backend::opencl
