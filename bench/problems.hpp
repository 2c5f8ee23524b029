#pragma once

#include <functional>
#include <string_view>
#include <vector>

namespace bench {

/// Data that is ready on the device.
struct Problem {
  /// Submits the work once.
  std::function<void()> run;
  /// Whether the first run gave the right result.
  std::function<bool()> is_solved;
};

struct Benchmark {
  std::string_view name;
  /// "range" or "nd_range" for a kernel, after how it is launched; otherwise "runtime".
  std::string_view kind;
  Problem (*prepare)();
};

extern const std::vector<Benchmark> benchmarks;

} // namespace bench
