#pragma once

#include <llvm/ADT/StringSet.h>
#include <llvm/Support/Error.h>

#include <string>
#include <vector>

namespace scythe::frontend {

struct Target {
  /// As in `abi::Image::target`.
  std::string name;
  /// Whether the user named it, which makes a kernel that it lacks an error.
  bool required = false;
};

enum class Fallback { ignore, warn, error };

struct Options {
  // From the plugin's arguments.
  std::vector<Target> targets;
  Fallback fallback = Fallback::warn;
  bool remarks = false;
  bool contract = true;
  bool verify = false;
  bool line_tables = false;
  /// Where to keep the kernel IR and the images, or empty.
  std::string save_directory;
  /// Where scythe-lower and the device library are.
  std::string tool_directory;

  // From the rest of the compilation.

  /// False where source locations were tracked only for the kernels' sake.
  bool host_needs_locations = true;
  /// False where Clang marks every function `noinline`, so that the mark says nothing.
  bool noinline_is_deliberate = true;
  /// The `abi::KernelFlag`s that all kernels have.
  unsigned kernel_flags = 0;
  /// Tells apart two compilations of one source file.
  std::string command_line_macros;
  /// The symbols of the file's `device_global` variables.
  llvm::StringSet<> device_globals;
};

/// Applies one `KEY=VALUE` of `-fplugin-arg-scythe-`.
llvm::Error apply_argument(llvm::StringRef argument, Options &options);

/// The arguments that make a later link lower kernels as this compilation would have.
std::vector<std::string> lowering_arguments(const Options &options);

} // namespace scythe::frontend
