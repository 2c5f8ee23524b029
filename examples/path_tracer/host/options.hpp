#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace tracer {

struct Options {
  std::string scene = "showcase";
  std::string output = "picture.png";
  std::string device;
  int width = 854;
  int height = 480;
  int samples = 32;
  int seed = 0;
  bool wants_help = false;
};

struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

extern const char *const usage;

Options parse_options(const std::vector<std::string> &arguments);

/// With its dot, in lower case.
std::string extension_of(const std::string &path);

} // namespace tracer
