#include "driver/request.hpp"

#include "driver/flags.hpp"
#include "driver/refusal.hpp"

#include <clang/Options/Options.h>
#include <llvm/Option/ArgList.h>
#include <llvm/Support/Regex.h>

namespace scythe::driver {
namespace {

using namespace clang::options;

/// Clang precompiles a header, even without -c.
bool is_header(llvm::StringRef path, llvm::StringRef language) {
  if (language != "none")
    return language.ends_with("-header");
  return llvm::is_contained({"h", "H", "hh", "hpp", "hxx"}, path.rsplit('.').second);
}

/// Notes what one of Clang's own options means for the plugin and for the link.
void observe(const llvm::opt::Arg &argument, Request &request) {
  const llvm::opt::Option option = argument.getOption();
  const llvm::StringRef value = argument.getNumValues() > 0 ? argument.getValue() : "";
  if (option.hasFlag(LinkerInput))
    request.has_inputs_to_link = true;

  switch (option.getID()) {
  case OPT_x:
    request.language = value;
    break;
  case OPT_INPUT:
    request.has_inputs_to_link |= !is_header(value, request.language);
    break;
  case OPT_c:
  case OPT_S:
  case OPT_E:
  case OPT_M:
  case OPT_MM:
  case OPT_fsyntax_only:
  case OPT_r:
  case OPT_nostdlib:
  case OPT_nodefaultlibs:
    request.links_libraries = false;
    break;
  case OPT_o:
    request.output = value;
    break;
  case OPT__HASH_HASH_HASH:
    request.only_prints = true;
    break;
  case OPT_ld_path_EQ:
    request.linker.path = value;
    break;
  case OPT_fuse_ld_EQ:
    request.linker.flavour = value;
    break;
  case OPT_B:
    request.linker.folders.push_back(value.str());
    break;
  case OPT_static:
    throw Refusal("'-static' is not supported: Scythe's runtime is a shared library");
  case OPT_w:
    request.fallback.all_are_silenced = true;
    break;
  case OPT_W_Joined:
    if (value == "error" || value == "no-error")
      request.fallback.all_are_errors = value == "error";
    break;
  case OPT_Rpass_EQ:
    request.wants_remarks = llvm::Regex(value).match("scythe");
    break;
  case OPT_ffp_contract:
    request.contracts = value != "off";
    break;
  case OPT_ffp_model_EQ:
    request.contracts = value != "strict";
    break;
  case OPT_ffast_math:
    request.contracts = true;
    break;
  case OPT_help:
    request.wants_help = true;
    break;
  case OPT__version:
    request.wants_version = true;
    break;
  default:
    break;
  }
}

} // namespace

Request read_request(const std::vector<const char *> &arguments) {
  // Clang's own table says where each option ends, so "-Xlinker -w" is not taken for "-w".
  const llvm::opt::OptTable &table = clang::getDriverOptTable();
  const llvm::opt::InputArgList list(arguments.data(), arguments.data() + arguments.size());

  Request request;
  for (unsigned index = 0; index < arguments.size();) {
    if (const std::size_t taken = apply_own_flag(std::span(arguments).subspan(index), request)) {
      index += taken;
      continue;
    }
    const unsigned first = index;
    const auto argument = table.ParseOneArg(list, index, llvm::opt::Visibility(ClangOption));
    if (!argument)
      throw Refusal("'" + std::string(arguments[first]) + "' needs an argument after it");
    if (*arguments[first] != '\0')
      observe(*argument, request);
    request.clang_arguments.insert(request.clang_arguments.end(), arguments.begin() + first,
                                   arguments.begin() + index);
  }
  return request;
}

} // namespace scythe::driver
