#include "runtime/errors.hpp"

#include "runtime/process/exit.hpp"

#include <cstdio>

namespace scythe::runtime {
namespace {

errc code_of(backend::Error::Kind kind) {
  using enum backend::Error::Kind;
  switch (kind) {
  case runtime:
    return errc::runtime;
  case kernel:
    return errc::kernel;
  case kernel_not_supported:
    return errc::kernel_not_supported;
  case invalid:
    return errc::invalid;
  case nd_range:
    return errc::nd_range;
  case memory_allocation:
    return errc::memory_allocation;
  case build:
    return errc::build;
  }
  return errc::runtime;
}

} // namespace

sycl::exception make_exception(errc code, const std::string &message) {
  const std::error_code error = code;
  return {error, "sycl::exception (" + error.message() + "): " + message};
}

sycl::exception make_exception(const backend::Error &error) {
  give_way_to_exit();
  return make_exception(code_of(error.kind()), error.what());
}

void print_error(const char *circumstance, const std::exception_ptr &error) noexcept {
  try {
    std::rethrow_exception(error);
  } catch (const std::exception &known) {
    std::fprintf(stderr, "scythe: %s: %s\n", circumstance, known.what());
  } catch (...) {
    std::fprintf(stderr, "scythe: %s: an exception that is not a std::exception\n", circumstance);
  }
}

} // namespace scythe::runtime
