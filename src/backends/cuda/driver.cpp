#include "backends/cuda/driver.hpp"

#include <dlfcn.h>

namespace scythe::backend::cuda {
namespace {

template <typename Function> void look_up(void *library, const char *symbol, Function &function) {
  function = reinterpret_cast<Function>(dlsym(library, symbol));
  if (!function)
    throw Error(Error::Kind::runtime, std::string("the NVIDIA driver lacks ") + symbol +
                                          "; install version 520 or later");
}

Driver open_driver() {
  void *library = dlopen("libcuda.so.1", RTLD_NOW | RTLD_LOCAL);
  if (!library)
    throw Error(
        Error::Kind::runtime,
        std::string("no NVIDIA driver was found (") + dlerror() +
            "); if this machine has an NVIDIA GPU, install its driver, version 520 or later");
  Driver calls{};
#define SCYTHE_CUDA_CALL(member, symbol, ...) look_up(library, #symbol, calls.member);
#include "backends/cuda/driver_calls.def"
  return calls;
}

} // namespace

const Driver &driver() {
  static const Driver calls = open_driver();
  return calls;
}

std::string describe(Result result) {
  const char *name = nullptr;
  const char *text = nullptr;
  if (driver().error_name(result, &name) != Result::success ||
      driver().error_text(result, &text) != Result::success)
    return "CUDA error " + std::to_string(static_cast<unsigned>(result));
  return std::string(text) + " (" + name + ")";
}

void fail(Result result, std::string_view action) {
  throw Error(result == Result::out_of_memory ? Error::Kind::memory_allocation
                                              : Error::Kind::runtime,
              "cannot " + std::string(action) + " on the NVIDIA GPU: " + describe(result));
}

} // namespace scythe::backend::cuda
