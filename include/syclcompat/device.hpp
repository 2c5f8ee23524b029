// Devices, streams and events.
#pragma once

#include <scythe/compat/device_manager.hpp>
#include <scythe/compat/standard_headers.hpp>
#include <sycl/sycl.hpp>

namespace syclcompat {

inline void has_capability_or_fail(const sycl::device &device,
                                   std::initializer_list<sycl::aspect> needed) {
  if (const std::string lack = ::scythe::compat::describe_lack(device, needed); !lack.empty())
    throw sycl::exception(sycl::errc::runtime, lack);
}

class device_ext : public ::scythe::compat::Device {
public:
  device_ext(const sycl::device &device = {}, bool print_errors = false, bool in_order = true)
      : Device(device) {
    reset(print_errors, in_order);
  }

  void has_capability_or_fail(std::initializer_list<sycl::aspect> needed) const {
    syclcompat::has_capability_or_fail(*this, needed);
  }

  sycl::queue *default_queue() const { return &chosen_queue(); }
  sycl::queue *get_saved_queue() const { return saved_queue_or(default_queue()); }
  sycl::queue *create_queue(bool print_errors = false, bool in_order = true) {
    return make_queue(print_errors, in_order);
  }

  /// A default queue always prints its errors.
  void reset(bool /*print_errors*/ = false, bool in_order = true) {
    Device::reset();
    if (!in_order)
      set_default_queue(out_of_order_queue());
  }

private:
  friend Device;
  static constexpr int slot = 1;
  device_ext(const Device &same, SameQueues) : Device(same) {}
};

#include <scythe/compat/names/device.inc>

namespace detail {
class dev_mgr : public ::scythe::compat::DeviceManager<dev_mgr, device_ext> {};

using ::scythe::compat::exception_handler;
using ::scythe::compat::get_tid;
using ::scythe::compat::parse_version_string;

#ifdef SYCLCOMPAT_PROFILING_ENABLED
inline const bool profiles = ::scythe::compat::enable_profiling();
#endif
} // namespace detail

inline sycl::queue get_default_queue() { return *get_current_device().default_queue(); }
inline void set_default_queue(const sycl::queue &queue) {
  get_current_device().set_default_queue(queue);
}
inline sycl::queue create_queue(bool print_errors = false, bool in_order = true) {
  return *get_current_device().create_queue(print_errors, in_order);
}

inline void wait(sycl::queue queue = get_default_queue()) { queue.wait(); }
inline void wait_and_throw(sycl::queue queue = get_default_queue()) { queue.wait_and_throw(); }

} // namespace syclcompat
