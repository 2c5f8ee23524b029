// The program that each compiler builds. compare.py drives two of them.

#include "device.hpp"
#include "problems.hpp"

#include <algorithm>
#include <chrono>
#include <iostream>
#include <stdexcept>

namespace {

using namespace bench;

constexpr const char *usage =
    R"(usage: scythe-bench [NAME...]   check and time these benchmarks, or all
       scythe-bench --check     check all, without timing
       scythe-bench --list      print their names
       scythe-bench --kinds     print their names and kinds
       scythe-bench --serve     print the device; then, for each name read, the seconds of a run
)";

constexpr double sample_seconds = 0.03;

/// Checks a benchmark once, and then times it as often as asked.
class Trial {
public:
  explicit Trial(const std::string &name) : problem_(find(name).prepare()) {
    time(1);
    if (!problem_.is_solved())
      throw std::runtime_error(name + " gives a wrong result on " + device_name());
  }

  /// The seconds of one run, within a batch long enough to hide the wait at its end.
  double sample() {
    double seconds = time(runs_);
    while (seconds < sample_seconds / 2) {
      runs_ = static_cast<int>(runs_ * sample_seconds / seconds);
      seconds = time(runs_);
    }
    return seconds / runs_;
  }

private:
  static const Benchmark &find(const std::string &name) {
    for (const Benchmark &benchmark : benchmarks)
      if (benchmark.name == name)
        return benchmark;
    throw std::runtime_error("no benchmark is named '" + name + "'; --list prints the names");
  }

  double time(int runs) const {
    const auto start = std::chrono::steady_clock::now();
    for (int run = 0; run < runs; ++run)
      problem_.run();
    wait();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }

  Problem problem_;
  int runs_ = 1;
};

void serve() {
  std::cout << device_name() << '\n' << std::flush;
  std::string name;
  for (std::getline(std::cin, name); std::cin;) {
    Trial trial(name);
    for (const std::string current = name; std::cin && name == current;
         std::getline(std::cin, name))
      std::cout << trial.sample() << '\n' << std::flush;
  }
}

void report(const std::string &name) {
  Trial trial(name);
  double samples[7];
  for (double &seconds : samples)
    seconds = trial.sample();
  std::cout << name << ": " << 1e6 * *std::min_element(samples, std::end(samples)) << " us\n";
}

int run(const std::vector<std::string> &arguments) {
  const std::string mode = arguments.empty() ? "" : arguments[0];
  std::vector<std::string> all;
  all.reserve(benchmarks.size());
  for (const Benchmark &benchmark : benchmarks)
    all.emplace_back(benchmark.name);

  if (mode == "--serve") {
    serve();
  } else if (mode == "--list") {
    for (const std::string &name : all)
      std::cout << name << '\n';
  } else if (mode == "--kinds") {
    for (const Benchmark &benchmark : benchmarks)
      std::cout << benchmark.name << ' ' << benchmark.kind << '\n';
  } else if (mode == "--check") {
    for (const std::string &name : all)
      Trial{name};
  } else if (mode[0] == '-') {
    std::cerr << usage;
    return mode == "--help" ? 0 : 2;
  } else {
    for (const std::string &name : arguments.empty() ? all : arguments)
      report(name);
  }
  return 0;
}

} // namespace

int main(int argc, char **argv) {
  try {
    return run({argv + 1, argv + argc});
  } catch (const std::exception &error) {
    std::cerr << "scythe-bench: " << error.what() << '\n';
    return 1;
  }
}
