#include "driver/command.hpp"

#include "driver/linker.hpp"

namespace scythe::driver {
namespace {

using Arguments = std::vector<std::string>;

void append(Arguments &arguments, const Arguments &more) {
  arguments.insert(arguments.end(), more.begin(), more.end());
}

/// For our own arguments, of which any one step uses only some.
void append_quietly(Arguments &arguments, const Arguments &more) {
  arguments.emplace_back("--start-no-unused-arguments");
  append(arguments, more);
  arguments.emplace_back("--end-no-unused-arguments");
}

/// Clang and the loader search it anyway. Naming its folders would put them ahead of the C++
/// library's headers, which wrap C's, and of the user's own libraries.
bool is_system(const std::string &prefix) { return prefix == "/usr"; }

/// They come first, so that the user's arguments override them.
Arguments defaults(const std::string &prefix) {
  Arguments arguments = {"-O2", "-DSYCL_LANGUAGE_VERSION=202012L", "-D__SYCL_SINGLE_SOURCE__=1",
                         "-D__SYCL_UNNAMED_LAMBDA__=1", "-D__SYCL_COMPILER_VERSION=20260112"};
  if (!is_system(prefix))
    append(arguments, {"-isystem", prefix + "/include", "-L" + prefix + "/lib"});
  // For a bare <sycl.hpp>. It is searched last, so that it hides no header of the system.
  append(arguments, {"-idirafter", prefix + "/include/sycl"});
  return arguments;
}

/// Build tools do not see a plugin change, but they do see this header, which holds its hash.
Arguments include_toolchain_header(const std::string &prefix) {
  // Clang pastes the name into an #include "", where nothing can escape a quote.
  if (prefix.find('"') != std::string::npos)
    return {"-iquote", prefix + "/lib", "-include", "scythe/toolchain.h"};
  return {"-include", prefix + "/lib/scythe/toolchain.h"};
}

Arguments plugin_arguments(const Request &request, const std::string &prefix) {
  Arguments arguments = include_toolchain_header(prefix);
  append(arguments,
         {"-D__SCYTHE_PLUGIN__=1", "-fplugin=" + prefix + "/lib/scythe/scythe-plugin.so"});
  const auto set = [&](const std::string &key, const std::string &value) {
    arguments.push_back("-fplugin-arg-scythe-" + key + "=" + value);
  };
  for (const Target &target : request.targets.targets())
    set(target.is_required ? "required-target" : "target", target.name);
  set("fallback", request.fallback.level());
  if (request.wants_remarks)
    set("remarks", "1");
  if (!request.contracts)
    set("contract", "off");
  if (request.verifies)
    set("verify", "1");
  if (!request.save_kernels_folder.empty())
    set("save-kernels", request.save_kernels_folder);
  return arguments;
}

/// Vectorised kernels call libmvec, which comes with libm.
Arguments libraries(const std::string &prefix) {
  Arguments arguments = {"-Wl,--push-state,--as-needed", "-lsycl", "-lm", "-Wl,--pop-state"};
  if (!is_system(prefix))
    append(arguments, {"-Xlinker", "-rpath", "-Xlinker", prefix + "/lib"});
  return arguments;
}

} // namespace

Arguments clang_arguments(const Request &request, const std::string &prefix) {
  Arguments arguments;
  append_quietly(arguments, defaults(prefix));
  append(arguments, request.clang_arguments);
  // After the user's, because a precompiled header must be the first that is included.
  if (request.uses_plugin)
    append_quietly(arguments, plugin_arguments(request, prefix));
  // Its kernels must stay its own in a program that has others of the same names.
  if (request.wants_kernel_file)
    append_quietly(arguments, {"-fPIC", "-shared", "-Wl,-Bsymbolic"});
  if (request.has_inputs_to_link && request.links_libraries) {
    append_quietly(arguments, libraries(prefix));
    append_quietly(arguments, linker_arguments(request.linker, prefix));
  }
  return arguments;
}

} // namespace scythe::driver
