// Selects a device by text.
#pragma once

#include <sycl/device.hpp>

SCYTHE_BEGIN_SYCL
namespace ext::oneapi {

/// Filters are separated by commas. Each is `backend:type:number`, with any parts left out; the
/// number counts the devices that match the other parts.
class SCYTHE_API filter_selector : public device_selector {
public:
  filter_selector(const std::string &filters);

  int operator()(const device &candidate) const override;
  /// Selecting changes nothing, so there is nothing to reset.
  void reset() const {}

private:
  std::vector<device> matches_;
};

} // namespace ext::oneapi
SCYTHE_END_SYCL
