#include "backends/opencl/loader.hpp"

#include <dlfcn.h>

namespace scythe::backend::opencl {
namespace {

template <typename Call> void take(Call &call, void *address, const char *otherwise) {
  if (!address)
    throw Error(Error::Kind::runtime, otherwise);
  call = reinterpret_cast<Call>(address);
}

Loader open_loader() {
  void *library = dlopen("libOpenCL.so.1", RTLD_NOW | RTLD_LOCAL);
  if (!library)
    throw Error(Error::Kind::runtime,
                std::string("no OpenCL loader was found (") + dlerror() +
                    "); install one, such as ocl-icd-libopencl1, and a driver");
  Loader calls{};
#define SCYTHE_LOOK_UP(name)                                                                       \
  take(calls.name, dlsym(library, #name),                                                          \
       "libOpenCL.so.1 lacks " #name "; install a loader for OpenCL 2.2 or later");
  SCYTHE_OPENCL_CALLS(SCYTHE_LOOK_UP)
#undef SCYTHE_LOOK_UP
  return calls;
}

} // namespace

const Loader &api() {
  static const Loader calls = open_loader();
  return calls;
}

Usm usm_of(cl_platform_id platform) {
  Usm calls{};
#define SCYTHE_LOOK_UP(name)                                                                       \
  take(calls.name, api().clGetExtensionFunctionAddressForPlatform(platform, #name),                \
       "its driver lacks " #name);
  SCYTHE_OPENCL_USM_CALLS(SCYTHE_LOOK_UP)
#undef SCYTHE_LOOK_UP
  return calls;
}

std::string describe(cl_int status) {
#define SCYTHE_ROW(name) {name, #name},
  constexpr std::pair<cl_int, const char *> names[] = {SCYTHE_OPENCL_ERRORS(SCYTHE_ROW)};
#undef SCYTHE_ROW
  const auto *row = std::ranges::find(names, status, [](const auto &each) { return each.first; });
  return std::string(row != std::end(names) ? row->second : "CL_UNKNOWN_ERROR") + " (" +
         std::to_string(status) + ")";
}

void fail(cl_int status, std::string_view action) {
  const bool lacks_memory =
      status == CL_OUT_OF_HOST_MEMORY || status == CL_MEM_OBJECT_ALLOCATION_FAILURE;
  throw Error(lacks_memory ? Error::Kind::memory_allocation : Error::Kind::runtime,
              "OpenCL cannot " + std::string(action) + ": " + describe(status));
}

bool has_word(std::string_view list, std::string_view word) {
  return !word.empty() && word.find(' ') == word.npos &&
         (' ' + std::string(list) + ' ').find(' ' + std::string(word) + ' ') != std::string::npos;
}

} // namespace scythe::backend::opencl
