using ::scythe::compat::automatic;
using ::scythe::compat::device_to_device;
using ::scythe::compat::device_to_host;
using ::scythe::compat::host_to_device;
using ::scythe::compat::host_to_host;
using ::scythe::compat::memcpy_direction;
