#include "backends/cuda/driver.hpp"

#include "backends/cuda/faults.hpp"

#include <dlfcn.h>

#include <cstdio>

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

std::string complaint(Result result, std::string_view action) {
  return "cannot " + std::string(action) + " on the NVIDIA GPU: " + describe(result);
}

} // namespace

const Driver &driver() {
  static const Driver calls = open_driver();
  return calls;
}

std::string describe(Result result) {
  if (result == Result::shut_down)
    return "the driver has shut down for the exit; a global whose destructor uses the GPU must be "
           "made after a device has been found, or hold a queue from the start";
  const char *name = nullptr;
  const char *text = nullptr;
  const bool is_known = driver().error_name(result, &name) == Result::success &&
                        driver().error_text(result, &text) == Result::success;
  return (is_known ? std::string(text) + " (" + name + ")"
                   : "CUDA error " + std::to_string(static_cast<unsigned>(result))) +
         (is_fault(result) ? Suspects::explain_fault() : "");
}

void fail(Result result, std::string_view action) {
  const Error::Kind kind = is_fault(result)                  ? Error::Kind::kernel
                           : result == Result::out_of_memory ? Error::Kind::memory_allocation
                                                             : Error::Kind::runtime;
  throw Error(kind, complaint(result, action));
}

bool check_release(Result result, std::string_view action) noexcept {
  using enum Result;
  if (result != success && result != not_initialised && result != shut_down &&
      result != context_destroyed && !is_fault(result))
    std::fprintf(stderr, "scythe: %s\n", complaint(result, action).c_str());
  return result == success;
}

} // namespace scythe::backend::cuda
