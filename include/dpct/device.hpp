// Devices, streams and events.
#pragma once

#include <scythe/compat/device_manager.hpp>
#include <scythe/compat/mode.hpp>
#include <scythe/compat/standard_headers.hpp>
#include <sycl/sycl.hpp>

/// Names both the `Mode` and the inline namespace.
#ifdef DPCT_USM_LEVEL_NONE
#define SCYTHE_DPCT_MODE buffer_mode
#else
#define SCYTHE_DPCT_MODE usm_mode
#endif

namespace dpct {

inline void has_capability_or_fail(const sycl::device &device,
                                   std::initializer_list<sycl::aspect> needed) {
  if (const std::string lack = ::scythe::compat::describe_lack(device, needed); !lack.empty())
    ::scythe::compat::refuse(lack);
}

class device_ext : public ::scythe::compat::Device {
  using Mode = ::scythe::compat::Mode;

public:
  device_ext(const sycl::device &device = {}) : Device(device) {}

  int is_native_atomic_supported() const { return is_native_host_atomic_supported(); }
  void has_capability_or_fail(std::initializer_list<sycl::aspect> needed) const {
    dpct::has_capability_or_fail(*this, needed);
  }

  sycl::queue *create_in_order_queue(bool print_errors = false) {
    return make_queue(print_errors, true);
  }
  sycl::queue *create_out_of_order_queue(bool print_errors = false) {
    return make_queue(print_errors, false);
  }

  // Buffers order their own commands.
  template <Mode M = Mode::SCYTHE_DPCT_MODE> sycl::queue &default_queue() const {
    return M == Mode::usm_mode ? in_order_queue() : out_of_order_queue();
  }
  template <Mode M = Mode::SCYTHE_DPCT_MODE> sycl::queue *create_queue(bool print_errors = false) {
    return make_queue(print_errors, M == Mode::usm_mode);
  }
  template <Mode M = Mode::SCYTHE_DPCT_MODE> sycl::queue *get_saved_queue() const {
    return saved_queue_or(&default_queue<M>());
  }

private:
  friend Device;
  static constexpr int slot = 0;
  device_ext(const Device &same, SameQueues) : Device(same) {}
};

class dev_mgr : public ::scythe::compat::DeviceManager<dev_mgr, device_ext> {};

#include <scythe/compat/names/device.inc>
using ::scythe::compat::exception_handler;
using ::scythe::compat::get_tid;
using ::scythe::compat::pop_device_for_curr_thread;
using ::scythe::compat::push_device_for_curr_thread;

inline void get_device_info(device_info &out, const sycl::device &device) {
  out = device_info(device);
}

inline sycl::queue &get_in_order_queue() { return ::scythe::compat::current_queue(); }
inline sycl::queue &get_out_of_order_queue() { return get_current_device().out_of_order_queue(); }

inline namespace SCYTHE_DPCT_MODE {

inline sycl::queue &get_default_queue() { return get_current_device().default_queue(); }

inline void sync_barrier(event_ptr event, queue_ptr queue = nullptr) {
  ::scythe::compat::record_event(event, queue != nullptr ? *queue : get_default_queue());
}

} // namespace SCYTHE_DPCT_MODE

#ifdef DPCT_PROFILING_ENABLED
namespace detail {
inline const bool profiles = ::scythe::compat::enable_profiling();
} // namespace detail
#endif

} // namespace dpct
