#pragma once

#include <string>

namespace scythe::backend::cpu {

enum class Path { best, reference, tuned };

struct Settings {
  unsigned threads = 1;
  Path path = Path::best;
  /// SCYTHE_CHECK, which implies the reference path.
  bool checks = false;
  /// The highest x86-64 level whose images may run.
  unsigned level = 1;
  /// What is wrong with the environment, if anything.
  std::string problem;
};

/// What this machine offers, as changed by the environment.
Settings read_settings();

std::string level_name(unsigned level);

} // namespace scythe::backend::cpu
