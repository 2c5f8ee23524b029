#include "backends/opencl/discover.hpp"

#include "backends/opencl/describe.hpp"
#include "backends/opencl/device.hpp"

namespace scythe::backend {
namespace {

using namespace opencl;

/// Calls a `clGet...IDs`. Returns its status too.
template <typename Id> std::pair<cl_int, std::vector<Id>> list_ids(auto get, auto... subject) {
  cl_uint count = 0;
  cl_int status = get(subject..., 0, nullptr, &count);
  std::vector<Id> ids(status == CL_SUCCESS ? count : 0);
  if (!ids.empty())
    status = get(subject..., count, ids.data(), nullptr);
  if (status != CL_SUCCESS)
    ids.clear();
  return {status, ids};
}

void add_diagnosis(Platform &platform, const std::string &text) {
  platform.diagnosis += (platform.diagnosis.empty() ? "" : "; ") + text;
}

void add_devices(cl_platform_id id, Platform &platform) {
  auto [status, devices] = list_ids<cl_device_id>(api().clGetDeviceIDs, id, CL_DEVICE_TYPE_ALL);
  if (devices.empty())
    add_diagnosis(platform, platform.name + " finds no device: " + describe(status));
  std::erase_if(devices, [&](cl_device_id device) {
    const std::string shortcoming = shortcoming_of(device);
    if (!shortcoming.empty())
      add_diagnosis(platform, ask_text(api().clGetDeviceInfo, device, CL_DEVICE_NAME) + " of " +
                                  platform.name + " is not offered, because it " + shortcoming);
    return !shortcoming.empty();
  });
  if (devices.empty())
    return;
  const auto driver = std::make_shared<Driver>(id, devices);
  for (cl_device_id device : devices)
    platform.devices.push_back(std::make_unique<OpenClDevice>(driver, device));
}

} // namespace

std::vector<Platform> discover_opencl() {
  const auto [status, ids] = list_ids<cl_platform_id>(api().clGetPlatformIDs);
  if (ids.empty())
    throw Error(Error::Kind::runtime, "the OpenCL loader finds no driver: " + describe(status) +
                                          "; install one, or name its folder in OCL_ICD_VENDORS");
  std::vector<Platform> platforms;
  for (cl_platform_id id : ids) {
    Platform &platform = platforms.emplace_back();
    platform.name = ask_text(api().clGetPlatformInfo, id, CL_PLATFORM_NAME);
    platform.vendor = ask_text(api().clGetPlatformInfo, id, CL_PLATFORM_VENDOR);
    platform.version = ask_text(api().clGetPlatformInfo, id, CL_PLATFORM_VERSION);
    try {
      add_devices(id, platform);
    } catch (const Error &error) {
      add_diagnosis(platform, platform.name + " is not offered, because " + error.what());
    }
  }
  return platforms;
}

} // namespace scythe::backend
