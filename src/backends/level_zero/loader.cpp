#include "backends/level_zero/loader.hpp"

#include "runtime/immortal.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <cinttypes>
#include <cstdio>
#include <iostream>

namespace scythe::backend::level_zero {
namespace {

/// Filled while devices are found, before any other thread can make a call.
struct Explainers : std::vector<ze_pfnScytheGetLastError_t> {};

std::string hexadecimal(std::uint64_t number) {
  char text[20];
  std::snprintf(text, sizeof text, "%#" PRIx64, number);
  return text;
}

void print_in_order(const std::string &line) {
  // A `cout` that has a buffer of its own is not safe on the runtime's threads.
  if (gettid() == getpid())
    std::cout.flush();
  std::fflush(stdout);
  std::fputs(line.c_str(), stderr);
}

void *open_loader() {
  void *library = dlopen("libze_loader.so.1", RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr)
    throw Error(Error::Kind::runtime, std::string("the Level Zero loader does not open (") +
                                          dlerror() + "); install Debian's libze1");
  return library;
}

} // namespace

std::string name_of(ze_result_t result) {
  switch (result) {
#define SCYTHE_ERROR(name)                                                                         \
  case ZE_RESULT_ERROR_##name:                                                                     \
    return "ZE_RESULT_ERROR_" #name;
    SCYTHE_ERROR(DEVICE_LOST)
    SCYTHE_ERROR(OUT_OF_HOST_MEMORY)
    SCYTHE_ERROR(OUT_OF_DEVICE_MEMORY)
    SCYTHE_ERROR(MODULE_BUILD_FAILURE)
    SCYTHE_ERROR(MODULE_LINK_FAILURE)
    SCYTHE_ERROR(DEVICE_REQUIRES_RESET)
    SCYTHE_ERROR(DEVICE_IN_LOW_POWER_STATE)
    SCYTHE_ERROR(INSUFFICIENT_PERMISSIONS)
    SCYTHE_ERROR(NOT_AVAILABLE)
    SCYTHE_ERROR(DEPENDENCY_UNAVAILABLE)
    SCYTHE_ERROR(UNINITIALIZED)
    SCYTHE_ERROR(UNSUPPORTED_VERSION)
    SCYTHE_ERROR(UNSUPPORTED_FEATURE)
    SCYTHE_ERROR(INVALID_ARGUMENT)
    SCYTHE_ERROR(INVALID_NULL_HANDLE)
    SCYTHE_ERROR(HANDLE_OBJECT_IN_USE)
    SCYTHE_ERROR(INVALID_NULL_POINTER)
    SCYTHE_ERROR(INVALID_SIZE)
    SCYTHE_ERROR(UNSUPPORTED_SIZE)
    SCYTHE_ERROR(UNSUPPORTED_ALIGNMENT)
    SCYTHE_ERROR(INVALID_SYNCHRONIZATION_OBJECT)
    SCYTHE_ERROR(INVALID_ENUMERATION)
    SCYTHE_ERROR(UNSUPPORTED_ENUMERATION)
    SCYTHE_ERROR(UNSUPPORTED_IMAGE_FORMAT)
    SCYTHE_ERROR(INVALID_NATIVE_BINARY)
    SCYTHE_ERROR(INVALID_GLOBAL_NAME)
    SCYTHE_ERROR(INVALID_KERNEL_NAME)
    SCYTHE_ERROR(INVALID_FUNCTION_NAME)
    SCYTHE_ERROR(INVALID_GROUP_SIZE_DIMENSION)
    SCYTHE_ERROR(INVALID_GLOBAL_WIDTH_DIMENSION)
    SCYTHE_ERROR(INVALID_KERNEL_ARGUMENT_INDEX)
    SCYTHE_ERROR(INVALID_KERNEL_ARGUMENT_SIZE)
    SCYTHE_ERROR(INVALID_KERNEL_ATTRIBUTE_VALUE)
    SCYTHE_ERROR(INVALID_MODULE_UNLINKED)
    SCYTHE_ERROR(INVALID_COMMAND_LIST_TYPE)
    SCYTHE_ERROR(OVERLAPPING_REGIONS)
    SCYTHE_ERROR(UNKNOWN)
#undef SCYTHE_ERROR
  default:
    return "the Level Zero result " + hexadecimal(result);
  }
}

Error::Kind kind_of(ze_result_t result) {
  switch (result) {
  case ZE_RESULT_ERROR_OUT_OF_HOST_MEMORY:
  case ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY:
    return Error::Kind::memory_allocation;
  case ZE_RESULT_ERROR_DEVICE_LOST:
    return Error::Kind::kernel;
  case ZE_RESULT_ERROR_INVALID_NATIVE_BINARY:
    return Error::Kind::kernel_not_supported;
  case ZE_RESULT_ERROR_MODULE_BUILD_FAILURE:
  case ZE_RESULT_ERROR_MODULE_LINK_FAILURE:
    return Error::Kind::build;
  case ZE_RESULT_ERROR_INVALID_GROUP_SIZE_DIMENSION:
  case ZE_RESULT_ERROR_INVALID_GLOBAL_WIDTH_DIMENSION:
    return Error::Kind::nd_range;
  case ZE_RESULT_ERROR_INVALID_ARGUMENT:
  case ZE_RESULT_ERROR_INVALID_NULL_HANDLE:
  case ZE_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_INDEX:
  case ZE_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_SIZE:
  case ZE_RESULT_ERROR_UNSUPPORTED_IMAGE_FORMAT:
    return Error::Kind::invalid;
  default:
    return Error::Kind::runtime;
  }
}

void fail(ze_result_t result, const char *call) {
  const std::string cause = explanation();
  throw Error(kind_of(result),
              call + (" failed with " + name_of(result)) + (cause.empty() ? "" : ": " + cause));
}

std::string explanation() {
  std::string causes;
  for (const auto explain : runtime::immortal<Explainers>())
    causes += explain();
  return causes;
}

void explain_failures_with(ze_pfnScytheGetLastError_t explain) {
  runtime::immortal<Explainers>().push_back(explain);
}

bool is_tracing() {
  // As in DPC++, it is a set of bits, of which the lowest is for calls.
  static const bool is_wanted = [] {
    const char *bits = std::getenv("UR_L0_DEBUG");
    return bits != nullptr && std::strtol(bits, nullptr, 10) % 2 != 0;
  }();
  return is_wanted;
}

void trace_call(const char *name, std::initializer_list<std::uint64_t> arguments) {
  std::string listed;
  for (const std::uint64_t argument : arguments)
    listed += (listed.empty() ? "" : ", ") + hexadecimal(argument);
  print_in_order("ZE ---> " + (name + ("(" + listed + ")\n")));
}

void trace_result(ze_result_t result) {
  if (result != ZE_RESULT_SUCCESS && result != ZE_RESULT_NOT_READY)
    print_in_order("ZE <--- " + name_of(result) + "\n");
}

bool has_validation_layer() {
  const char *value = std::getenv("ZE_ENABLE_VALIDATION_LAYER");
  return value != nullptr && std::string_view(value) == "1";
}

NamedFunction find_in_loader(const char *name) {
  static void *const library = open_loader();
  // What the program's own calls reach comes first, so that both mean the same by a handle.
  for (void *scope : {static_cast<void *>(RTLD_DEFAULT), library})
    if (void *function = dlsym(scope, name))
      return {name, function};
  throw Error(Error::Kind::runtime, "the Level Zero loader lacks " + std::string(name) +
                                        "; install version 1.8 or later");
}

const Loader &ze() {
  static const Loader loader;
  return loader;
}

} // namespace scythe::backend::level_zero
