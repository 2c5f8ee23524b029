#include "backends/cuda/discover.hpp"

#include "backends/cuda/device.hpp"

namespace scythe::backend {
namespace {

using namespace cuda;

/// The first to load PTX 7.8.
constexpr int min_driver_version = 11080;

[[noreturn]] void give_up(const std::string &why) { throw Error(Error::Kind::runtime, why); }

int start_driver() {
  const Result result = driver().init(0);
  if (result == Result::stub_library)
    give_up("libcuda.so.1 is the CUDA toolkit's stub; take its folder off LD_LIBRARY_PATH, and "
            "install the NVIDIA driver");
  if (result != Result::success && result != Result::no_device)
    give_up("the NVIDIA driver does not start: " + describe(result) + "; see what nvidia-smi says");
  int count = 0;
  if (result == Result::success)
    check(driver().device_count(&count), "count devices");
  if (count == 0)
    give_up("the NVIDIA driver finds no GPU; check CUDA_VISIBLE_DEVICES, and see what nvidia-smi "
            "says");
  return count;
}

std::string driver_version() {
  int version = 0;
  check(driver().version(&version), "read the driver's version");
  std::string text =
      "CUDA " + std::to_string(version / 1000) + "." + std::to_string(version % 1000 / 10);
  if (version < min_driver_version)
    give_up("the NVIDIA driver supports only " + text + "; install version 520 or later");
  return text;
}

/// A GPU that fails hides no other.
void add_device(Platform &platform, int ordinal) {
  try {
    DeviceHandle handle = 0;
    check(driver().device_get(&handle, ordinal), "open a device");
    platform.devices.push_back(make_device(handle, platform.version));
  } catch (const Error &error) {
    platform.diagnosis += (platform.diagnosis.empty() ? "GPU " : "; GPU ") +
                          std::to_string(ordinal) + ": " + error.what();
  }
}

} // namespace

Platform discover_cuda() {
  Platform platform;
  platform.name = "NVIDIA CUDA";
  platform.vendor = "NVIDIA Corporation";
  try {
    const int count = start_driver();
    platform.version = driver_version();
    for (int ordinal = 0; ordinal < count; ++ordinal)
      add_device(platform, ordinal);
  } catch (const Error &error) {
    platform.diagnosis = error.what();
  }
  return platform;
}

} // namespace scythe::backend
