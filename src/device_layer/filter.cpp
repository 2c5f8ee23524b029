// Says why a filter hides a device.
#include "device_layer/boundary.hpp"
#include "device_layer/devices.hpp"
#include "support/text.hpp"

#include <array>

namespace scythe::layer {
namespace {

/// From the most direct to the least.
constexpr std::array<std::string_view, 4> backends = {"native_cpu", "cuda", "level_zero", "opencl"};
constexpr std::string_view digits = "0123456789";

/// The first run of numbers between dots. Each stays text, after its length, so none can overflow.
using Version = std::vector<std::pair<std::size_t, std::string_view>>;

Version parse_version(std::string_view text) {
  Version version;
  text.remove_prefix(std::min(text.find_first_of(digits), text.size()));
  while (text.find_first_of(digits) == 0) {
    std::string_view number = text.substr(0, text.find_first_not_of(digits));
    text.remove_prefix(number.size());
    text.remove_prefix(text.starts_with('.') ? 1 : text.size());
    number.remove_prefix(std::min(number.find_first_not_of('0'), number.size()));
    version.emplace_back(number.size(), number);
  }
  return version;
}

bool is_older(Version version, const Version &least) {
  if (version.empty())
    return false;
  version.resize(least.size());
  return version < least;
}

class Filter {
public:
  explicit Filter(const scythe_device_filter &given) : given_(given) {
    if (given.kinds > (SCYTHE_DEVICE_CPU | SCYTHE_DEVICE_GPU))
      refuse(SCYTHE_ERROR_ARGUMENT, "filter->kinds is ", given.kinds,
             "; use SCYTHE_DEVICE_CPU and SCYTHE_DEVICE_GPU");

    std::istringstream names(given.backends != nullptr ? folded(given.backends) : "");
    for (std::string name; std::getline(names, name, ',');)
      if (std::ranges::count(backends, backends_.emplace_back(folded(name))) == 0)
        refuse(SCYTHE_ERROR_ARGUMENT, "there is no back end '", name, "'; there are ",
               joined(backends, ", "));

    const char *least = given.least_driver_version;
    if (least != nullptr && !folded(least).empty()) {
      least_version_ = parse_version(least);
      if (least_version_.empty())
        refuse(SCYTHE_ERROR_ARGUMENT, "'", least,
               "' is no driver version; give one like 1.3.23904");
    }
  }

  /// Empty if it passes.
  std::string why_hidden(const Device &device) const {
    std::string reason = why_unfit(device);
    if (reason.empty() && given_.hide_duplicates != 0)
      for (const Device &other : all_devices())
        if (is_better_view(other, device) && why_unfit(other).empty())
          return "it is the same device as " + other.selector;
    return reason;
  }

private:
  std::string why_unfit(const Device &device) const {
    if (given_.kinds != 0 && (given_.kinds & device.info().kind) == 0)
      return device.device.is_cpu() ? "it is a CPU, and only GPUs are wanted"
                                    : "it is a GPU, and only CPUs are wanted";
    if (!backends_.empty() && std::ranges::count(backends_, device.backend) == 0)
      return concatenate("its back end is ", device.backend, ", and not ",
                         joined(backends_, " or "));
    if (is_older(parse_version(device.driver_version), least_version_))
      return concatenate("its driver is version ", device.driver_version, ", and ",
                         given_.least_driver_version, " or later is needed");
    return "";
  }

  static bool is_better_view(const Device &other, const Device &device) {
    const bool is_same = (other.device.is_cpu() && device.device.is_cpu()) ||
                         (!device.place.empty() && other.place == device.place);
    return is_same &&
           std::ranges::find(backends, other.backend) < std::ranges::find(backends, device.backend);
  }

  scythe_device_filter given_;
  std::vector<std::string> backends_;
  Version least_version_;
};

} // namespace
} // namespace scythe::layer

using namespace scythe::layer;

scythe_status scythe_device_why_hidden(uint32_t device, const scythe_device_filter *filter,
                                       const char **reason) {
  return guarded(__func__, [&] {
    const std::string text = Filter(read_struct(filter, "filter")).why_hidden(device_at(device));
    *required(reason, "reason") = text.empty() ? nullptr : lasting(text);
  });
}
