#include "backends/level_zero/discover.hpp"

#include "backends/level_zero/device.hpp"

#include <cstdlib>

namespace scythe::backend {
namespace {

using namespace level_zero;

void note(Platform &platform, const Error &error) {
  platform.diagnosis += (platform.diagnosis.empty() ? "" : "; ") + std::string(error.what());
}

Platform discover_driver(ze_driver_handle_t handle) {
  Platform platform;
  platform.name = "oneAPI Level-Zero";
  try {
    Driver &driver = *new Driver(handle);
    for (ze_device_handle_t device : driver.devices)
      try {
        const DeviceInfo &info =
            platform.devices.emplace_back(std::make_unique<ZeDevice>(driver, device))->info();
        platform.vendor = driver.scythe ? "Scythe" : info.vendor;
        platform.version = info.version;
      } catch (const Error &error) {
        note(platform, error);
      }
  } catch (const Error &error) {
    note(platform, error);
  }
  if (platform.devices.empty() && platform.diagnosis.empty())
    platform.diagnosis = "a Level Zero driver has no devices";
  return platform;
}

} // namespace

std::vector<Platform> discover_level_zero() {
  const ze_result_t result = ze().Init.attempt(0);
  std::vector<Platform> platforms;
  if (result == ZE_RESULT_SUCCESS)
    for (ze_driver_handle_t driver :
         list_of<ze_driver_handle_t>([](auto... list) { ze().DriverGet(list...); }))
      platforms.push_back(discover_driver(driver));
  if (platforms.empty())
    throw Error(Error::Kind::runtime,
                "the Level Zero loader finds no driver" +
                    (result != ZE_RESULT_SUCCESS ? " (" + name_of(result) + ")" : "") +
                    "; install your GPU's, or name libze_scythe.so in ZE_ENABLE_ALT_DRIVERS");
  // After the loader and the drivers have started, so that it runs before they stop.
  std::atexit(&Session::close_all_at_exit);
  return platforms;
}

} // namespace scythe::backend
