#include "driver/targets.hpp"

#include "driver/refusal.hpp"

#include <llvm/ADT/StringExtras.h>

#include <array>

using llvm::StringRef;

namespace scythe::driver {
namespace {

constexpr std::array all_cpu_levels = {"x86-64-v3", "x86-64-v4"};
constexpr unsigned default_nvidia_floor = 75;
constexpr unsigned oldest_nvidia_floor = 50;

} // namespace

void TargetChoice::add_list(StringRef names) {
  has_list_ = true;
  for (const StringRef name : llvm::split(names, ','))
    add(name.trim().lower());
}

void TargetChoice::add(StringRef name) {
  const StringRef architecture = name.split('-').first;
  if (name == "none") {
    wants_none_ = true;
  } else if (llvm::is_contained(all_cpu_levels, name)) {
    cpu_levels_.insert(name.str());
  } else if (name == "native_cpu" || architecture == "spir64_x86_64") {
    cpu_levels_.insert(all_cpu_levels.begin(), all_cpu_levels.end());
  } else if (architecture == "nvptx64") {
    wants_nvidia_ = true;
  } else if (name.consume_front("nvidia_gpu_")) {
    wants_nvidia_ = true;
    add_architecture(name);
  } else if (architecture == "spir64" || architecture == "spir64_gen" ||
             name.starts_with("intel_gpu_")) {
    wants_spirv_ = true;
  } else {
    throw Refusal("Scythe has no target '" + name.str() +
                  "'; -fsycl-targets= takes x86-64-v3, x86-64-v4, nvptx64-nvidia-cuda, "
                  "nvidia_gpu_sm_NN, spir64 and none");
  }
}

void TargetChoice::add_backend_options(StringRef options) {
  llvm::SmallVector<StringRef> words;
  llvm::SplitString(options, words);
  for (StringRef word : words)
    if (word.consume_front("--cuda-gpu-arch=") || word.consume_front("--offload-arch="))
      add_architecture(word);
}

void TargetChoice::add_architecture(StringRef name) {
  // A suffix, as in sm_90a, only adds instructions that no lowering uses.
  StringRef digits = name.trim().rtrim("af");
  unsigned number = 0;
  if (!digits.consume_front_insensitive("sm_") || digits.getAsInteger(10, number) ||
      number < oldest_nvidia_floor)
    throw Refusal("Scythe has no GPU architecture '" + name.str() + "'; name NVIDIA's sm_" +
                  std::to_string(oldest_nvidia_floor) + " or a later one");
  nvidia_floor_ = std::min(number, nvidia_floor_.value_or(number));
}

std::vector<Target> TargetChoice::targets() const {
  if (wants_none_) {
    if (wants_nvidia_ || !cpu_levels_.empty() || wants_spirv_)
      throw Refusal("-fsycl-targets= names 'none' beside other targets; keep one or the other");
    return {};
  }
  std::vector<Target> targets;
  for (const char *level : all_cpu_levels)
    if (cpu_levels_.empty() || cpu_levels_.contains(level))
      targets.push_back({level, cpu_levels_.contains(level)});
  if (wants_nvidia_ || !has_list_)
    targets.push_back(
        {"sm_" + std::to_string(nvidia_floor_.value_or(default_nvidia_floor)), wants_nvidia_});
  if (wants_spirv_ || !has_list_)
    targets.push_back({"spirv", wants_spirv_});
  return targets;
}

} // namespace scythe::driver
