// The languages of ONEAPI_DEVICE_SELECTOR and `filter_selector`.
#pragma once

#include <sycl/backend_types.hpp>
#include <sycl/info/descriptors.hpp>

#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace scythe::runtime {

/// The back end that a selector calls `name`, whether or not Scythe has it.
std::optional<sycl::backend> backend_named(std::string_view name);

/// What is absent is a wildcard.
struct DevicePattern {
  std::optional<sycl::backend> backend;
  std::optional<sycl::info::device_type> type;
  std::optional<std::size_t> index;

  /// Whether all but the index match.
  bool covers(sycl::backend, sycl::info::device_type) const;
};

/// Filters such as `cuda:gpu:0` or `cpu`, separated by commas. Throws `errc::invalid`.
std::vector<DevicePattern> parse_filter_selector(std::string_view text);

/// Terms such as `cuda:0,1` or `!*:cpu`, separated by semicolons.
class DeviceFilter {
public:
  /// Blank text admits everything. Throws `errc::invalid`, quoting the part that is wrong.
  explicit DeviceFilter(std::string_view text);

  /// `index` counts the devices of the back end, and `path` their sub-devices, level by level.
  bool admits(sycl::backend backend, sycl::info::device_type type, std::size_t index,
              std::span<const std::size_t> path = {}) const;
  /// How many levels of sub-devices it names.
  std::size_t depth() const;

  /// False if the back end need not even be started, given the types of device it could find.
  bool may_admit(sycl::backend backend, sycl::info::device_type type) const;

private:
  /// One device of one term.
  struct Rule : DevicePattern {
    std::vector<std::optional<std::size_t>> path;
    bool discards = false;
  };

  void parse_term(std::string_view term);
  static void parse_device(std::string_view device, Rule &rule);

  std::vector<Rule> rules_;
};

} // namespace scythe::runtime
