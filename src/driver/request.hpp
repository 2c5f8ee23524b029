#pragma once

#include "driver/targets.hpp"

#include <optional>
#include <string>
#include <vector>

namespace scythe::driver {

/// The state of -Wscythe-fallback, by Clang's rules for its own warnings.
struct FallbackWarning {
  bool is_enabled = true;
  std::optional<bool> is_error;
  bool all_are_errors = false;
  bool all_are_silenced = false;

  /// As the plugin spells it.
  const char *level() const {
    if (!is_enabled || all_are_silenced)
      return "ignore";
    return is_error.value_or(all_are_errors) ? "error" : "warn";
  }
};

/// The options by which Clang picks a linker.
struct LinkerChoice {
  /// From --ld-path.
  std::string path;
  /// From -fuse-ld.
  std::string flavour;
  /// From -B.
  std::vector<std::string> folders;
};

/// What a command line asks for.
struct Request {
  /// The arguments that Clang should see, in the user's order.
  std::vector<std::string> clang_arguments;
  TargetChoice targets;
  FallbackWarning fallback;
  LinkerChoice linker;
  std::string save_kernels_folder;
  /// The value of the last -x.
  std::string language = "none";
  std::string output = "a.out";
  bool uses_plugin = true;
  bool wants_kernel_file = false;
  /// From -###.
  bool only_prints = false;
  bool verifies = false;
  bool wants_remarks = false;
  bool contracts = true;
  bool has_inputs_to_link = false;
  /// False if Clang stops before the link, or links no libraries.
  bool links_libraries = true;
  bool wants_help = false;
  bool wants_version = false;
};

/// Reads arguments in which response files have been expanded. Throws `Refusal`.
Request read_request(const std::vector<const char *> &arguments);

} // namespace scythe::driver
