// What scythe-ls asks of the runtime beyond SYCL. It is no part of the public interface.
#pragma once

#include <sycl/device.hpp>

namespace scythe::runtime {

struct BackendSurvey {
  struct Entry {
    /// Its number in ONEAPI_DEVICE_SELECTOR.
    std::size_t index;
    sycl::device device;
  };

  std::string name;
  std::vector<Entry> devices;
  /// With no devices: why, and what to install.
  std::string diagnosis;
};

SCYTHE_API std::vector<BackendSurvey> survey_backends();

} // namespace scythe::runtime
