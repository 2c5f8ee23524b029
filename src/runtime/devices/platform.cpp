#include "runtime/devices/platform.hpp"

#include "runtime/devices/context.hpp"
#include "runtime/devices/device_filter.hpp"
#include "runtime/devices/partition.hpp"
#include "runtime/errors.hpp"
#include "runtime/immortal.hpp"

#include <cstdlib>

namespace scythe::runtime {
namespace {

using sycl::info::device_type;

std::string read_selector() {
  const char *text = std::getenv("ONEAPI_DEVICE_SELECTOR");
  return text != nullptr ? text : "";
}

struct Machine {
  std::string selector = read_selector();
  DeviceFilter filter{selector};
  std::deque<Platform> platforms;

  Machine() {
    for (const backend::Backend &row : backend::all_backends())
      platforms.emplace_back(row, filter);
  }
};

} // namespace

Platform::Platform(const backend::Backend &row, const DeviceFilter &filter)
    : row_(row), filter_(filter), backend_(backend_named(row.name).value()) {}

bool Platform::may_have(device_type type) const {
  const auto may_have_exactly = [&](device_type exact) {
    return (type == exact || type == device_type::all) && filter_.may_admit(backend_, exact);
  };
  return (row_.finds_cpus && may_have_exactly(device_type::cpu)) ||
         (row_.finds_gpus && may_have_exactly(device_type::gpu));
}

void Platform::discover() {
  try {
    found_ = row_.discover();
  } catch (const std::exception &error) {
    found_.diagnosis = error.what();
  }

  for (std::size_t index = 0; index < found_.devices.size(); ++index)
    consider(whole_devices_.emplace_back(*this, *found_.devices[index], index), {});
  if (!admitted_.empty())
    default_context_ = std::make_shared<Context>(admitted_, nullptr, sycl::property_list());
}

void Platform::consider(Device &device, const std::vector<std::size_t> &path) {
  if (filter_.admits(backend_, device.type(), device.index(), path))
    admitted_.push_back(&device);
  if (path.size() == filter_.depth() || partition_domains(device).empty())
    return;
  std::vector<std::size_t> below = path;
  below.push_back(0);
  for (Device *part :
       partition_by_domain(device, sycl::info::partition_affinity_domain::next_partitionable)) {
    consider(*part, below);
    ++below.back();
  }
}

std::vector<Device *> Platform::devices(device_type type) {
  std::vector<Device *> matching;
  if (!may_have(type))
    return matching;
  std::call_once(discovered_, [this] { discover(); });
  for (Device *device : admitted_)
    if (device->is(type))
      matching.push_back(device);
  return matching;
}

std::string Platform::diagnosis() {
  if (!devices().empty())
    return {};
  if (may_have(device_type::all) && found_.devices.empty())
    return found_.diagnosis;
  return "hidden by ONEAPI_DEVICE_SELECTOR=" + immortal<Machine>().selector;
}

std::deque<Platform> &all_platforms() { return immortal<Machine>().platforms; }

std::vector<Device *> find_devices(device_type type) {
  std::vector<Device *> all;
  for (Platform &platform : all_platforms())
    for (Device *device : platform.devices(type))
      all.push_back(device);
  return all;
}

std::string describe_available_devices() {
  std::string text;
  for (Platform &platform : all_platforms()) {
    const std::vector<Device *> devices = platform.devices();
    if (devices.empty())
      text += concatenate("\n  ", platform.selector_name(), ": ", platform.diagnosis());
    for (const Device *device : devices)
      text +=
          concatenate("\n  ", platform.selector_name(), ':', device->index(), " is ",
                      device->is(device_type::cpu) ? "a CPU, " : "a GPU, ", device->info().name);
  }
  return text;
}

} // namespace scythe::runtime
