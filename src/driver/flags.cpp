#include "driver/flags.hpp"

#include "driver/refusal.hpp"

using llvm::StringRef;

namespace scythe::driver {
namespace {

struct Flag {
  /// A final '*' stands for any text, which is then the value.
  StringRef pattern;
  void (*apply)(Request &request, StringRef value);
  bool value_is_next_argument = false;
};

void ignore(Request &, StringRef) {}

void add_backend_options(Request &request, StringRef options) {
  request.targets.add_backend_options(options);
}

void add_architecture(Request &request, StringRef name) { request.targets.add_architecture(name); }

void use_openmp(Request &request, StringRef) { request.clang_arguments.emplace_back("-fopenmp"); }

void check_standard(Request &, StringRef year) {
  if (year != "2020")
    throw Refusal("Scythe implements SYCL 2020, not '" + year.str() +
                  "'; -sycl-std=2020 also accepts the spellings of SYCL 1.2.1");
}

void set_floating_point_model(Request &request, StringRef spelling) {
  const std::string model = spelling.lower();
  auto &arguments = request.clang_arguments;
  request.contracts = model != "strict" && model != "consistent";
  if (model == "fast" || model == "fast=1")
    arguments.emplace_back("-ffp-model=fast");
  else if (model == "fast=2")
    arguments.emplace_back("-ffast-math");
  else if (model == "precise" || model == "source")
    arguments.emplace_back("-fno-fast-math");
  else if (!request.contracts) // Clang's own strict model needs traps, which devices lack.
    arguments.insert(arguments.end(), {"-fno-fast-math", "-ffp-contract=off"});
  else
    throw Refusal("no floating-point model is named '" + spelling.str() +
                  "'; -fp-model= takes fast, fast=2, precise, consistent and strict");
}

constexpr Flag flags[] = {
    {"-fsycl-targets=*", [](Request &r, StringRef names) { r.targets.add_list(names); }},
    {"-Xsycl-target-backend", add_backend_options, true},
    {"-Xsycl-target-backend=*", add_backend_options, true},
    {"-Xs", add_backend_options, true},
    {"--cuda-gpu-arch=*", add_architecture},
    {"--offload-arch=*", add_architecture},
    {"-sycl-std=*", check_standard},
    {"-fp-model=*", set_floating_point_model},
    {"-fp-model", set_floating_point_model, true},
    {"-fiopenmp", use_openmp},
    {"-qopenmp", use_openmp},
    // With no device, OpenMP runs a target region on the host.
    {"-fopenmp-targets=*", ignore},
    {"-xHost", [](Request &r, StringRef) { r.clang_arguments.emplace_back("-march=native"); }},

    {"-Wscythe-fallback", [](Request &r, StringRef) { r.fallback.is_enabled = true; }},
    {"-Wno-scythe-fallback", [](Request &r, StringRef) { r.fallback.is_enabled = false; }},
    {"-Werror=scythe-fallback",
     [](Request &r, StringRef) { r.fallback.is_error = r.fallback.is_enabled = true; }},
    {"-Wno-error=scythe-fallback", [](Request &r, StringRef) { r.fallback.is_error = false; }},
    {"-fscythe-verify", [](Request &r, StringRef) { r.verifies = true; }},
    {"-fscythe-save-kernels=*", [](Request &r, StringRef path) { r.save_kernels_folder = path; }},
    {"-fscythe-kernel-file", [](Request &r, StringRef) { r.wants_kernel_file = true; }},
    {"-fno-scythe-plugin", [](Request &r, StringRef) { r.uses_plugin = false; }},

    // These ask for what Scythe always does, or tune a step that it does not have.
    {"-fsycl", ignore},
    {"-fsycl-allow-device-image-dependencies", ignore},
    {"-fsycl-dead-args-optimization", ignore},
    {"-fno-sycl-dead-args-optimization", ignore},
    {"-fsycl-default-sub-group-size=32", ignore},
    {"-fsycl-device-code-split", ignore},
    {"-fsycl-device-code-split=*", ignore},
    {"-fsycl-device-lib=*", ignore},
    {"-fno-sycl-device-lib=*", ignore},
    {"-fsycl-early-optimizations", ignore},
    {"-fno-sycl-early-optimizations", ignore},
    {"-fsycl-fp32-prec-sqrt", ignore},
    {"-fsycl-id-queries-fit-in-int", ignore},
    {"-fno-sycl-id-queries-fit-in-int", ignore},
    {"-fno-sycl-instrument-device-code", ignore},
    {"-fsycl-max-parallel-link-jobs=*", ignore},
    {"-fsycl-rdc", ignore},
    {"-fno-sycl-rdc", ignore},
    {"-fsycl-unnamed-lambda", ignore},
    {"-fno-sycl-unnamed-lambda", ignore},
    {"-flink-huge-device-code", ignore},
    {"-fpreview-breaking-changes", ignore},
    {"-ftarget-register-alloc-mode=*", ignore},
    {"--cuda-path=*", ignore},
    {"--offload-compress", ignore},
    {"--offload-compression-level=*", ignore},
    {"-Wno-sycl-strict", ignore},
    {"-Xcuda-ptxas", ignore, true},
    {"-Xsycl-target-linker", ignore, true},
    {"-Xsycl-target-linker=*", ignore, true},
};

struct RefusedFlag {
  StringRef pattern;
  const char *reason;
};

constexpr RefusedFlag refused_flags[] = {
    {"-qmkl*", "Intel's oneMKL binaries work only with DPC++'s runtime; link a library that was "
               "built with scythe++ instead"},
    {"-fsycl-device-only", "host and device code are compiled in one pass; "
                           "-fscythe-save-kernels=FOLDER keeps the device code"},
    {"-fsycl-host-only", "host and device code are compiled in one pass; "
                         "-fsycl-targets=none leaves the device code out"},
    {"-fsycl-host-compiler*", "kernels and the code that launches them are compiled in one pass; "
                              "give files without kernels to the other compiler yourself"},
    {"-fsycl-link*", "each object holds its kernels ready to run; link it as any other"},
};

/// What the pattern's '*' stands for, or nothing if it does not match.
std::optional<StringRef> match(StringRef pattern, StringRef argument) {
  const bool is_prefix = pattern.consume_back("*");
  if (argument.consume_front(pattern) && (is_prefix || argument.empty()))
    return argument;
  return std::nullopt;
}

} // namespace

std::size_t apply_own_flag(std::span<const char *const> arguments, Request &request) {
  const StringRef argument = arguments.front();
  for (const RefusedFlag &flag : refused_flags)
    if (match(flag.pattern, argument))
      throw Refusal("'" + argument.str() + "' is not supported: " + flag.reason);

  for (const Flag &flag : flags) {
    const std::optional<StringRef> value = match(flag.pattern, argument);
    if (!value)
      continue;
    if (!flag.value_is_next_argument) {
      flag.apply(request, *value);
      return 1;
    }
    if (arguments.size() < 2)
      throw Refusal("'" + argument.str() + "' needs an argument after it");
    flag.apply(request, arguments[1]);
    return 2;
  }
  return 0;
}

} // namespace scythe::driver
