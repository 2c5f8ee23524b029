// How the runtime throws.
#pragma once

#include "runtime/backend.hpp"

#include <sycl/exception.hpp>

#include <sstream>

namespace scythe::runtime {

using sycl::errc;

template <typename... Parts> std::string concatenate(const Parts &...parts) {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  (text << ... << parts);
  return text.str();
}

sycl::exception make_exception(errc code, const std::string &message);
sycl::exception make_exception(const backend::Error &error);

template <typename... Parts> [[noreturn, gnu::cold]] void fail(errc code, const Parts &...parts) {
  throw make_exception(code, concatenate(parts...));
}

/// Refuses a null pointer where `bytes` bytes should be. `role` is like "source of a copy".
inline void check_address(const void *address, const char *role, std::size_t bytes) {
  if (address == nullptr && bytes != 0)
    fail(errc::invalid, "the ", role, " of ", bytes, " bytes is null; did its allocation fail?");
}

/// Calls into a back end, and turns its errors into SYCL's.
template <typename Call> decltype(auto) call_backend(const Call &call) {
  try {
    return call();
  } catch (const backend::Error &error) {
    throw make_exception(error);
  }
}

/// Writes an error that cannot be thrown to the standard error stream.
void print_error(const char *circumstance, const std::exception_ptr &error) noexcept;

/// Runs the work of a destructor, where an error can only be printed.
template <typename Work> void print_errors_of(const char *circumstance, const Work &work) noexcept {
  try {
    work();
  } catch (...) {
    print_error(circumstance, std::current_exception());
  }
}

} // namespace scythe::runtime
