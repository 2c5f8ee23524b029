#include "backends/opencl/program.hpp"

namespace scythe::backend::opencl {

Program load_spirv(const Context &context, std::span<const std::byte> spirv) {
  cl_int status = CL_SUCCESS;
  Program program(
      api().clCreateProgramWithIL(context.handle(), spirv.data(), spirv.size(), &status));
  check_build(status, nullptr, "a SPIR-V module");
  return program;
}

void build_program(const Context &context, cl_program program, const std::string &options,
                   const std::string &subject) {
  check_build(api().clBuildProgram(program, 1, &context.device, options.c_str(), nullptr, nullptr),
              program, subject);
}

void check_build(cl_int status, cl_program program, const std::string &subject) {
  if (status == CL_SUCCESS)
    return;
  std::string message = "OpenCL cannot build " + subject + ": " + describe(status);
  if (program)
    for (cl_device_id device :
         ask_list<cl_device_id>(api().clGetProgramInfo, program, CL_PROGRAM_DEVICES))
      if (const std::string log =
              ask_text(api().clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_LOG);
          !log.empty())
        message += '\n' + log;
  throw Error(Error::Kind::build, message);
}

Function make_function(cl_program program, const char *name) {
  Function function(create("find a kernel", api().clCreateKernel, program, name));
  const cl_bool yes = CL_TRUE;
  for (const cl_kernel_exec_info kind : {CL_KERNEL_EXEC_INFO_INDIRECT_HOST_ACCESS_INTEL,
                                         CL_KERNEL_EXEC_INFO_INDIRECT_DEVICE_ACCESS_INTEL,
                                         CL_KERNEL_EXEC_INFO_INDIRECT_SHARED_ACCESS_INTEL})
    check(api().clSetKernelExecInfo(function.get(), kind, sizeof yes, &yes),
          "let a kernel use USM");
  return function;
}

} // namespace scythe::backend::opencl
