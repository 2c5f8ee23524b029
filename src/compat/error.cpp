#include <scythe/compat/error.hpp>

#include <iostream>
#include <stdexcept>

namespace scythe::compat {

const char *get_error_string_dummy(int code) {
  switch (code) {
  case success:
    return "no error";
  case backend_error:
    return "the SYCL runtime reported an error";
  case default_error:
    return "an exception was thrown, and its message went to the standard error stream";
  default:
    return "unrecognised error code";
  }
}

void refuse(const std::string &reason) { throw std::runtime_error(reason); }

error_code report(const std::exception &error, error_code code) {
  std::cerr << error.what() << '\n';
  return code;
}

} // namespace scythe::compat
