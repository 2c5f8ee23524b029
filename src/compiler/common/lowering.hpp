// What a lowering is given, what it returns, and the tools that all lowerings share.
#pragma once

#include "compiler/kernel_ir/report.hpp"

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/StringRef.h>

#include <memory>
#include <string>
#include <vector>

namespace llvm {
class Function;
class Module;
class TargetMachine;
} // namespace llvm

namespace scythe {

struct LowerOptions {
  /// As in `abi::Image::target`.
  std::string target;
  /// The symbol that an assembly image defines. It is unique to the object and the target.
  std::string image_symbol;
  /// The symbols of all of the object's kernels, in the descriptor's order. The module may lack
  /// some.
  std::vector<std::string> kernel_order;
  /// The folder of scythe-lower, where the device libraries are.
  std::string library_directory;
  /// Whether the user asked for debug information. The module has locations either way.
  bool line_tables = false;
  /// Whether to run LLVM's verifier after every step.
  bool verify_each = false;
  /// The steps after which to print the IR to standard output.
  std::vector<std::string> print_after;
};

struct Lowered {
  std::string image;
  Report report;
};

/// Runs the steps of one lowering, and checks or prints the IR after each.
class Steps {
public:
  Steps(const LowerOptions &options, llvm::TargetMachine &machine)
      : options_(options), machine_(&machine) {}
  /// For a target that LLVM does not generate the code of.
  explicit Steps(const LowerOptions &options) : options_(options) {}

  void run(llvm::StringRef name, llvm::Module &module, llvm::function_ref<void()> step) const;

  /// Reports that a step has just changed `function`, or made it.
  void finished(llvm::StringRef name, const llvm::Function &function) const;

  /// `run_passes`, for this target.
  void optimise(llvm::Module &module, llvm::StringRef pipeline) const;
  void optimise(llvm::Function &function, llvm::StringRef pipeline) const;

  /// Turns loops that fill memory into `llvm.memset`, for a target that expands it well.
  void form_memsets(llvm::Module &module) const;

private:
  const LowerOptions &options_;
  llvm::TargetMachine *machine_ = nullptr;
};

/// Sets one of the options that tune LLVM's passes, unless the command line has.
void set_llvm_option(llvm::StringRef name, llvm::StringRef value);

std::unique_ptr<llvm::TargetMachine>
create_target_machine(llvm::StringRef triple, llvm::StringRef cpu, llvm::StringRef features);

std::string emit_assembly(llvm::Module &module, llvm::TargetMachine &machine);

} // namespace scythe
