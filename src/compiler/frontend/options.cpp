#include "compiler/frontend/options.hpp"

#include <llvm/ADT/STLExtras.h>

using namespace llvm;

namespace scythe::frontend {
namespace {

void add_target(StringRef name, bool required, std::vector<Target> &targets) {
  const auto known = find_if(targets, [&](const Target &target) { return target.name == name; });
  if (known == targets.end())
    targets.push_back({name.str(), required});
  else
    known->required |= required;
}

} // namespace

Error apply_argument(StringRef argument, Options &options) {
  const auto [key, value] = argument.split('=');
  if ((key == "target" || key == "required-target") && !value.empty())
    add_target(value, key == "required-target", options.targets);
  else if (key == "save-kernels" && !value.empty())
    options.save_directory = value;
  else if (key == "tools" && !value.empty())
    options.tool_directory = value;
  else if (argument == "fallback=ignore")
    options.fallback = Fallback::ignore;
  else if (argument == "fallback=warn")
    options.fallback = Fallback::warn;
  else if (argument == "fallback=error")
    options.fallback = Fallback::error;
  else if (argument == "remarks=1")
    options.remarks = true;
  else if (argument == "contract=off")
    options.contract = false;
  else if (argument == "verify=1")
    options.verify = true;
  else if (argument == "line-tables=1")
    options.line_tables = true;
  else
    return createStringError("Scythe's plugin has no argument '" + argument + "'");
  return Error::success();
}

std::vector<std::string> lowering_arguments(const Options &options) {
  std::vector<std::string> arguments;
  const auto add_if = [&](bool condition, std::string argument) {
    if (condition)
      arguments.push_back(std::move(argument));
  };
  for (const Target &target : options.targets)
    arguments.push_back((target.required ? "required-target=" : "target=") + target.name);
  add_if(options.fallback == Fallback::ignore, "fallback=ignore");
  add_if(options.fallback == Fallback::error, "fallback=error");
  add_if(options.remarks, "remarks=1");
  add_if(options.verify, "verify=1");
  add_if(options.line_tables, "line-tables=1");
  return arguments;
}

} // namespace scythe::frontend
