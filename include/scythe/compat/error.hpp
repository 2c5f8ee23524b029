// How the migration library reports bad input, and turns exceptions into CUDA's error codes.
#pragma once

#include <sycl/detail/config.hpp>
#include <sycl/exception.hpp>

#include <exception>
#include <string>

namespace scythe::compat {

enum error_code { success = 0, backend_error = 1, default_error = 999 };

/// A description of an `error_code`.
SCYTHE_API const char *get_error_string_dummy(int code);

/// Throws `std::runtime_error`, which is what migrated programs catch.
[[noreturn]] SCYTHE_API void refuse(const std::string &reason);

/// Prints the error, and returns the code.
SCYTHE_API error_code report(const std::exception &error, error_code code);

/// An integer with a type of its own, so that functions can be overloaded on the kind of error.
template <int Kind> class Status {
public:
  Status() = default;
  constexpr Status(int code) : code_(code) {}
  constexpr operator int() const { return code_; }

private:
  int code_;
};

/// `cudaError_t` and `CUresult`.
using err0 = Status<0>;
using err1 = Status<1>;

} // namespace scythe::compat

/// Runs the statement and gives an `error_code`, which is `sycl_code` for a `sycl::exception`.
#define SCYTHE_COMPAT_CHECK(sycl_code, ...)                                                        \
  [&]() -> ::scythe::compat::error_code {                                                          \
    try {                                                                                          \
      __VA_ARGS__;                                                                                 \
    } catch (const ::sycl::exception &scythe_error) {                                              \
      return ::scythe::compat::report(scythe_error, ::scythe::compat::sycl_code);                  \
    } catch (const ::std::exception &scythe_error) {                                               \
      return ::scythe::compat::report(scythe_error, ::scythe::compat::default_error);              \
    }                                                                                              \
    return ::scythe::compat::success;                                                              \
  }()
