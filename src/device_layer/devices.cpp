#include "device_layer/devices.hpp"

#include "device_layer/boundary.hpp"
#include "runtime/devices/platform.hpp"
#include "runtime/devices/survey.hpp"
#include "runtime/immortal.hpp"
#include "support/text.hpp"

#include <scythe/device_utils.hpp>

#include <set>

namespace scythe::layer {
namespace {

namespace query = sycl::info::device;
namespace intel = sycl::ext::intel::info::device;

/// Such as ".1" for a sub-device that ONEAPI_DEVICE_SELECTOR offers, and empty for a root.
std::string path_below_root(const sycl::device &device) {
  if (!is_subdevice(device))
    return "";
  const sycl::device parent = get_parent_device(device);
  const std::vector<sycl::device> parts =
      parent.create_sub_devices<sycl::info::partition_property::partition_by_affinity_domain>(
          sycl::info::partition_affinity_domain::next_partitionable);
  return concatenate(path_below_root(parent), '.',
                     std::ranges::find(parts, device) - parts.begin());
}

std::string place_of(const sycl::device &device) {
  if (device.has(sycl::aspect::ext_intel_pci_address))
    return folded(device.get_info<intel::pci_address>());
  std::string uuid;
  if (device.has(sycl::aspect::ext_intel_device_info_uuid))
    for (const unsigned char byte : device.get_info<intel::uuid>())
      uuid += hexadecimal(byte);
  return uuid.find_first_not_of('0') != std::string::npos ? uuid : "";
}

Device describe(const std::string &backend, const runtime::BackendSurvey::Entry &entry) {
  const sycl::device &device = entry.device;
  const std::string path = path_below_root(device);
  const std::string name = device.get_info<query::name>();
  const std::string place = place_of(device);
  return {.device = device,
          .id = concatenate(backend, '/',
                            device.get_platform().get_info<sycl::info::platform::name>(), '/', name,
                            '/', place.empty() ? concatenate('#', entry.index) : place,
                            path.empty() ? "" : "/part", path),
          .selector = concatenate(backend, ':', entry.index, path),
          .name = name,
          .backend = backend,
          .driver_version = device.get_info<query::driver_version>(),
          .place = place};
}

std::vector<Device> survey() {
  std::vector<Device> devices;
  std::multiset<std::string> ids;
  for (const runtime::BackendSurvey &backend : runtime::survey_backends())
    for (const runtime::BackendSurvey::Entry &entry : backend.devices)
      ids.insert(devices.emplace_back(describe(backend.name, entry)).id);
  // A driver may give like cards one UUID.
  for (Device &device : devices)
    if (ids.count(device.id) > 1)
      device.id += '/' + device.selector;
  return devices;
}

/// How many work-items a compute unit keeps in flight. A CPU's thread has one sub-group.
std::size_t resident_items(const sycl::device &device) {
  if (device.has(sycl::aspect::ext_intel_gpu_hw_threads_per_eu))
    return device.get_info<intel::gpu_eu_count_per_subslice>() *
           device.get_info<intel::gpu_hw_threads_per_eu>() *
           device.get_info<intel::gpu_eu_simd_width>();
  const std::vector<std::size_t> widths = device.get_info<query::sub_group_sizes>();
  return device.is_cpu() && !widths.empty() ? widths.back()
                                            : device.get_info<query::max_work_group_size>();
}

[[noreturn]] void refuse_device(const std::string &wanted) {
  std::string known;
  const std::vector<Device> &devices = all_devices();
  for (std::size_t index = 0; index < devices.size(); ++index)
    known += concatenate("\n  ", index, " is ", devices[index].title());
  for (runtime::Family &family : runtime::all_families())
    if (family.devices().empty())
      known += concatenate("\n  ", family.selector_name(), " has none: ", family.diagnosis());
  refuse(SCYTHE_ERROR_NOT_FOUND, "there is no device ", wanted, known);
}

/// Of several that fit, SYCL's default selector chooses.
std::uint32_t find_device(const char *name) {
  const std::string wanted = folded(name != nullptr ? name : "");
  const std::vector<Device> &devices = all_devices();
  int best_score = -1;
  std::uint32_t best = 0;
  for (std::uint32_t index = 0; index < devices.size(); ++index) {
    const Device &each = devices[index];
    const std::string kind = to_string(each.device.get_info<query::device_type>());
    const std::string names[] = {folded(each.id), each.selector,      each.backend + ':' + kind,
                                 each.backend,    concatenate(index), kind};
    const int score = sycl::default_selector_v(each.device);
    if ((name == nullptr || std::ranges::count(names, wanted) != 0) && score > best_score) {
      best_score = score;
      best = index;
    }
  }
  if (best_score < 0)
    refuse_device(name != nullptr ? concatenate("'", name, "'") : "at all");
  return best;
}

} // namespace

scythe_device_info Device::info() const {
  const auto at_least_one = [](std::size_t number) { return std::max<std::uint32_t>(number, 1); };
  return {.struct_size = sizeof(scythe_device_info),
          .id = id.c_str(),
          .selector = selector.c_str(),
          .name = name.c_str(),
          .backend = backend.c_str(),
          .driver_version = driver_version.c_str(),
          .memory_bytes = std::max<std::uint64_t>(device.get_info<query::global_mem_size>(), 1),
          .kind = device.is_cpu() ? SCYTHE_DEVICE_CPU : SCYTHE_DEVICE_GPU,
          .multiprocessors = at_least_one(device.get_info<query::max_compute_units>()),
          .threads_per_multiprocessor = at_least_one(resident_items(device)),
          .max_work_group_size = at_least_one(device.get_info<query::max_work_group_size>())};
}

const std::vector<Device> &all_devices() {
  static const auto *const devices = new std::vector<Device>(survey());
  return *devices;
}

const Device &device_at(std::uint32_t index) {
  if (index >= all_devices().size())
    refuse_device(concatenate(index));
  return all_devices()[index];
}

const char *lasting(std::string text) {
  struct Texts {
    std::mutex mutex;
    std::set<std::string> all;
  };
  Texts &texts = runtime::immortal<Texts>();
  const std::lock_guard lock(texts.mutex);
  return texts.all.insert(std::move(text)).first->c_str();
}

} // namespace scythe::layer

using namespace scythe::layer;

scythe_status scythe_device_count(uint32_t *count) {
  return guarded(__func__, [&] { *required(count, "count") = all_devices().size(); });
}

scythe_status scythe_device_get_info(uint32_t device, scythe_device_info *info) {
  return guarded(__func__, [&] { write_struct(info, "info", device_at(device).info()); });
}

scythe_status scythe_device_find(const char *name, uint32_t *device) {
  return guarded(__func__, [&] { *required(device, "device") = find_device(name); });
}
