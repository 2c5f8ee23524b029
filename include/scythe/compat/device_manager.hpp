// The numbered devices of the process, and each thread's current one.
#pragma once

#include <scythe/compat/device.hpp>

#include <string>
#include <vector>

namespace scythe::compat {

/// Device 0 is SYCL's default device.
SCYTHE_API unsigned device_count();
SCYTHE_API Device &device_at(unsigned id);
SCYTHE_API Device &first_cpu_device();
SCYTHE_API unsigned get_device_id(const sycl::device &device);

/// Keeps the devices whose names contain one of the parts, and numbers them afresh.
SCYTHE_API void filter_device(const std::vector<std::string> &name_parts);
SCYTHE_API void list_devices();

/// A thread starts on device 0.
SCYTHE_API Device &current_device();
SCYTHE_API unsigned get_current_device_id();
inline sycl::queue &current_queue() { return current_device().in_order_queue(); }
inline sycl::context get_default_context() { return current_device().get_context(); }

// Each returns the number of the device that it selects or leaves.
SCYTHE_API unsigned select_device(unsigned id);
SCYTHE_API unsigned push_device_for_curr_thread(unsigned id);
SCYTHE_API unsigned pop_device_for_curr_thread();

template <typename Selector, SCYTHE_IF(std::is_invocable_r_v<int, Selector, const sycl::device &>)>
void select_device(const Selector &selector) {
  compat::select_device(compat::get_device_id(sycl::device(selector)));
}

SCYTHE_API unsigned get_tid();

/// `cudaEventRecord`. On a default queue it first waits for the device's other queues.
SCYTHE_API void record_event(event_ptr event, sycl::queue &queue);

/// The older spelling of the functions above, in terms of a face's `device_ext`.
template <typename Self, typename Face> class DeviceManager {
  friend Self;
  DeviceManager() = default;

public:
  static Self &instance() {
    static Self stateless;
    return stateless;
  }

  Face &current_device() const { return compat::current_device().as<Face>(); }
  Face &get_device(unsigned id) const { return device_at(id).as<Face>(); }
  Face &cpu_device() const { return first_cpu_device().as<Face>(); }
  unsigned current_device_id() const { return get_current_device_id(); }
  unsigned device_count() const { return compat::device_count(); }
  unsigned get_device_id(const sycl::device &device) const { return compat::get_device_id(device); }

  template <typename Choice> void select_device(const Choice &choice) const {
    compat::select_device(choice);
  }
  void push_device(unsigned id) const { push_device_for_curr_thread(id); }
  unsigned pop_device() const { return pop_device_for_curr_thread(); }

  void filter(const std::vector<std::string> &name_parts) const { filter_device(name_parts); }
  void list_devices() const { compat::list_devices(); }
};

} // namespace scythe::compat
