#include "runtime/api/handles.hpp"
#include "runtime/devices/context.hpp"
#include "runtime/devices/platform.hpp"
#include "runtime/errors.hpp"

#include <sycl/context.hpp>

using namespace scythe::runtime;

SCYTHE_BEGIN_SYCL
namespace {

using Score = detail::Callback<int, const device &>;

/// What a built-in selector would choose, found without starting the back ends after its own.
std::vector<Device *> first_of_type(info::device_type type) {
  if (type == info::device_type::all) {
    const std::vector<Device *> gpus = first_of_type(info::device_type::gpu);
    return !gpus.empty() ? gpus : first_of_type(info::device_type::cpu);
  }
  for (Family &family : all_families())
    if (std::vector<Device *> found = family.devices(type); !found.empty())
      return found;
  return {};
}

Device *best_of(Score score, const context *within, const std::vector<Device *> &others,
                const char *noun) {
  Device *best = nullptr;
  int best_score = -1;
  for (Device *candidate : within ? Handles::impl(*within)->devices() : others) {
    const int candidate_score = score(Handles::wrap<device>(candidate));
    if (candidate_score > best_score) {
      best = candidate;
      best_score = candidate_score;
    }
  }

  if (best == nullptr && within != nullptr)
    fail(errc::runtime, "the context has no ", noun);
  if (best == nullptr)
    fail(errc::runtime, "there is no ", noun, describe_available_devices());
  return best;
}

Device *best_of_type(Score score, const context *within, info::device_type type, const char *noun) {
  return best_of(score, within, within ? std::vector<Device *>() : first_of_type(type), noun);
}

} // namespace

int default_selector_v(const device &candidate) { return candidate.is_gpu() ? 500 : 300; }
int cpu_selector_v(const device &candidate) { return candidate.is_cpu() ? 1000 : -1; }
int gpu_selector_v(const device &candidate) { return candidate.is_gpu() ? 1000 : -1; }
int accelerator_selector_v(const device &candidate) {
  return candidate.is_accelerator() ? 1000 : -1;
}

device device_selector::select_device() const { return device(*this); }

int detail::AspectSelector::operator()(const device &candidate) const {
  const auto has = [&](aspect feature) { return candidate.has(feature); };
  const bool suits = std::ranges::all_of(required_, has) && std::ranges::none_of(denied_, has);
  return suits ? default_selector_v(candidate) : -1;
}

Device *detail::best_device(SelectorFunction score, const context *within) {
  if (score == cpu_selector_v)
    return best_of_type(Score(&score), within, info::device_type::cpu, "CPU device");
  if (score == gpu_selector_v)
    return best_of_type(Score(&score), within, info::device_type::gpu, "GPU device");
  if (score == default_selector_v)
    return best_of_type(Score(&score), within, info::device_type::all, "device");
  return best_device(Score(&score), within);
}

Device *detail::best_device(Score score, const context *within) {
  return best_of(score, within, find_devices(info::device_type::all),
                 "device that the selector accepts");
}

SCYTHE_END_SYCL
