#include <scythe/compat/device_manager.hpp>

#include <sycl/ext/oneapi/experimental/graph/common.hpp>
#include <sycl/ext/oneapi/experimental/profiling_tag.hpp>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <deque>
#include <iostream>
#include <mutex>
#include <unistd.h>

namespace scythe::compat {
namespace {

using Numbering = std::vector<Device *>;

/// Nothing in it is ever destroyed, so a launch takes no lock and a global may use it at any time.
struct Registry {
  Registry() {
    const sycl::device preferred;
    devices.emplace_back(preferred);
    for (const sycl::device &device : sycl::device::get_devices())
      if (device != preferred)
        devices.emplace_back(device);
    Numbering &all = numberings.emplace_back();
    for (Device &device : devices)
      all.push_back(&device);
    numbering = &all;
  }

  std::deque<Device> devices;
  std::atomic<const Numbering *> numbering;
  std::mutex mutex;
  std::deque<Numbering> numberings;
};

Registry &registry() {
  static Registry *const instance = [] {
    auto *made = new Registry;
    std::atexit([] { std::ranges::for_each(registry().devices, &Device::finish); });
    return made;
  }();
  return *instance;
}

const Numbering &numbered() { return *registry().numbering; }

/// Null until the thread selects one. It is apart from the stack so that it has no destructor.
thread_local Device *selected = nullptr;
thread_local std::vector<Device *> pushed_over;

std::string name_of(const sycl::device &device) {
  return device.get_info<sycl::info::device::name>();
}

} // namespace

unsigned device_count() { return numbered().size(); }

Device &device_at(unsigned id) {
  const Numbering &all = numbered();
  if (id >= all.size())
    refuse("invalid device id " + std::to_string(static_cast<int>(id)) + ": " +
           (all.empty() ? "filter_device left no device"
                        : "the ids run from 0 to " + std::to_string(all.size() - 1) +
                              ", and list_devices() shows them"));
  return *all[id];
}

Device &first_cpu_device() {
  for (Device *device : numbered())
    if (device->is_cpu())
      return *device;
  refuse("there is no CPU device: ONEAPI_DEVICE_SELECTOR or filter_device left it out");
}

unsigned get_device_id(const sycl::device &device) {
  const Numbering &all = numbered();
  const auto found = std::ranges::find_if(all, [&](const Device *each) { return *each == device; });
  if (found == all.end())
    refuse(name_of(device) + " has no device id: it is a sub-device, or filter_device left it out");
  return found - all.begin();
}

void filter_device(const std::vector<std::string> &name_parts) {
  Registry &all = registry();
  const std::lock_guard lock(all.mutex);
  Numbering &kept = all.numberings.emplace_back(numbered());
  std::erase_if(kept, [&](const Device *device) {
    const std::string name = name_of(*device);
    return std::ranges::none_of(
        name_parts, [&](const std::string &part) { return name.find(part) != std::string::npos; });
  });
  all.numbering = &kept;
}

void list_devices() {
  unsigned id = 0;
  for (const Device *device : numbered())
    std::cout << id++ << ": " << name_of(*device) << '\n';
  std::cout.flush();
}

unsigned get_current_device_id() {
  const Numbering &all = numbered();
  const auto found = std::ranges::find(all, selected);
  return found == all.end() ? 0 : found - all.begin();
}

Device &current_device() { return device_at(get_current_device_id()); }

unsigned select_device(unsigned id) {
  selected = &device_at(id);
  return id;
}

unsigned push_device_for_curr_thread(unsigned id) {
  pushed_over.push_back(std::exchange(selected, &device_at(id)));
  return id;
}

unsigned pop_device_for_curr_thread() {
  if (selected == nullptr)
    refuse("this thread has no device to pop: it has selected or pushed none");
  const unsigned id = get_current_device_id();
  selected = nullptr;
  if (!pushed_over.empty()) {
    selected = pushed_over.back();
    pushed_over.pop_back();
  }
  return id;
}

unsigned get_tid() { return gettid(); }

void record_event(event_ptr event, sycl::queue &queue) {
  namespace experimental = sycl::ext::oneapi::experimental;
  if (event == nullptr)
    refuse("cannot record a null event; create it with new sycl::event");
  if (queue.ext_oneapi_get_state() == experimental::queue_state::recording) {
    *event = queue.ext_oneapi_submit_barrier();
    return;
  }
  const Device &device = current_device();
  if (queue == (queue.is_in_order() ? device.in_order_queue() : device.out_of_order_queue()))
    device.queues_wait_and_throw();
  *event = experimental::submit_profiling_tag(queue);
}

} // namespace scythe::compat
