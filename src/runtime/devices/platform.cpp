#include "runtime/devices/platform.hpp"

#include "runtime/devices/context.hpp"
#include "runtime/devices/device_filter.hpp"
#include "runtime/devices/partition.hpp"
#include "runtime/errors.hpp"
#include "runtime/immortal.hpp"
#include "runtime/process/exit.hpp"
#include "runtime/process/fork.hpp"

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
  std::deque<Family> families;

  Machine() {
    for (const backend::Backend &row : backend::all_backends())
      families.emplace_back(row, filter);
  }
};

} // namespace

Platform::Platform(sycl::backend backend, backend::Platform found, const DeviceFilter &filter,
                   std::size_t first_index)
    : backend_(backend), found_(std::move(found)) {
  for (const auto &driver : found_.devices)
    consider(whole_devices_.emplace_back(*this, *driver, first_index++), filter, {});
  if (!admitted_.empty())
    default_context_ = std::make_shared<Context>(admitted_, nullptr, sycl::property_list());
}

void Platform::consider(Device &device, const DeviceFilter &filter,
                        const std::vector<std::size_t> &path) {
  if (filter.admits(backend_, device.type(), device.index(), path))
    admitted_.push_back(&device);
  if (path.size() == filter.depth() || partition_domains(device).empty())
    return;
  std::vector<std::size_t> below = path;
  below.push_back(0);
  for (Device *part :
       partition_by_domain(device, sycl::info::partition_affinity_domain::next_partitionable)) {
    consider(*part, filter, below);
    ++below.back();
  }
}

std::vector<Device *> Platform::devices(device_type type) const {
  std::vector<Device *> matching;
  for (Device *device : admitted_)
    if (device->is(type))
      matching.push_back(device);
  return matching;
}

Family::Family(const backend::Backend &row, const DeviceFilter &filter)
    : row_(row), filter_(filter), backend_(backend_named(row.name).value()) {}

bool Family::may_have(device_type type) const {
  const auto may_have_exactly = [&](device_type exact) {
    return (type == exact || type == device_type::all) && filter_.may_admit(backend_, exact);
  };
  return (row_.finds_cpus && may_have_exactly(device_type::cpu)) ||
         (row_.finds_gpus && may_have_exactly(device_type::gpu));
}

void Family::discover() {
  std::vector<backend::Platform> found;
  try {
    found = row_.discover();
  } catch (const std::exception &error) {
    diagnosis_ = error.what();
  }
  for (backend::Platform &each : found) {
    if (!each.diagnosis.empty())
      diagnosis_ += (diagnosis_.empty() ? "" : "; ") + each.diagnosis;
    const Platform &platform =
        platforms_.emplace_back(backend_, std::move(each), filter_, device_count_);
    device_count_ += platform.info().devices.size();
  }
  if (device_count_ == 0)
    return;
  // After the driver's own, so that it comes first.
  watch_for_exit();
  if (backend_ != sycl::backend::ext_oneapi_native_cpu)
    refuse_later_children();
}

std::vector<Platform *> Family::platforms(device_type type) {
  std::vector<Platform *> matching;
  if (!may_have(type))
    return matching;
  std::call_once(discovered_, [this] { discover(); });
  for (Platform &platform : platforms_)
    if (!platform.devices(type).empty())
      matching.push_back(&platform);
  return matching;
}

std::vector<Device *> Family::devices(device_type type) {
  std::vector<Device *> matching;
  for (const Platform *platform : platforms(type))
    std::ranges::copy(platform->devices(type), std::back_inserter(matching));
  return matching;
}

std::string Family::diagnosis() {
  if (!devices().empty() || (may_have(device_type::all) && device_count_ == 0))
    return diagnosis_;
  return "hidden by ONEAPI_DEVICE_SELECTOR=" + immortal<Machine>().selector;
}

std::deque<Family> &all_families() { return immortal<Machine>().families; }

std::vector<Device *> find_devices(device_type type) {
  std::vector<Device *> all;
  for (Family &family : all_families())
    for (Device *device : family.devices(type))
      all.push_back(device);
  return all;
}

std::string describe_available_devices() {
  std::string text;
  for (Family &family : all_families()) {
    const std::vector<Device *> devices = family.devices();
    if (devices.empty())
      text += concatenate("\n  ", family.selector_name(), ": ", family.diagnosis());
    for (const Device *device : devices)
      text +=
          concatenate("\n  ", family.selector_name(), ':', device->index(), " is ",
                      device->is(device_type::cpu) ? "a CPU, " : "a GPU, ", device->info().name);
  }
  return text;
}

} // namespace scythe::runtime
