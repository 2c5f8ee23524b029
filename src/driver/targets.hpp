#pragma once

#include <llvm/ADT/StringRef.h>

#include <optional>
#include <set>
#include <string>
#include <vector>

namespace scythe::driver {

struct Target {
  /// As in `abi::Image::target`.
  std::string name;
  /// The user named it, so a kernel that it cannot run is an error.
  bool is_required;
};

/// Turns DPC++'s ways of naming targets into the images to build.
class TargetChoice {
public:
  /// Takes the value of `-fsycl-targets=`. Refuses a target that Scythe lacks.
  void add_list(llvm::StringRef names);
  /// Takes the value of `-Xsycl-target-backend`, in which only an architecture matters.
  void add_backend_options(llvm::StringRef options);
  /// Takes "sm_80" and the like. The lowest one given is the floor.
  void add_architecture(llvm::StringRef name);

  std::vector<Target> targets() const;

private:
  void add(llvm::StringRef name);

  bool has_list_ = false;
  bool wants_none_ = false;
  bool wants_nvidia_ = false;
  bool wants_spirv_ = false;
  std::set<std::string> cpu_levels_;
  std::optional<unsigned> nvidia_floor_;
};

} // namespace scythe::driver
