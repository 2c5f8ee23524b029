// Follows the face's `device_ext`.
using ::scythe::compat::destroy_event;
using ::scythe::compat::device_count;
using ::scythe::compat::device_info;
using ::scythe::compat::device_ptr;
using ::scythe::compat::event_ptr;
using ::scythe::compat::filter_device;
using ::scythe::compat::get_current_device_id;
using ::scythe::compat::get_default_context;
using ::scythe::compat::get_device_id;
using ::scythe::compat::get_major_version;
using ::scythe::compat::get_minor_version;
using ::scythe::compat::list_devices;
using ::scythe::compat::queue_ptr;
using ::scythe::compat::select_device;

inline device_ext &get_current_device() {
  return ::scythe::compat::current_device().as<device_ext>();
}
inline device_ext &get_device(unsigned id) {
  return ::scythe::compat::device_at(id).as<device_ext>();
}
inline device_ext &cpu_device() { return ::scythe::compat::first_cpu_device().as<device_ext>(); }
