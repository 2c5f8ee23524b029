// A device's capabilities, as text or JSON. The queries come from SYCL's own tables.
#include "device_layer/boundary.hpp"
#include "device_layer/devices.hpp"
#include "support/text.hpp"

#include <scythe/device_utils.hpp>

namespace scythe::layer {
namespace {

template <typename T>
concept Scalar = std::integral<T> || std::same_as<T, std::string>;
template <typename T>
concept List =
    std::same_as<T, std::vector<typename T::value_type>> && Scalar<typename T::value_type>;

std::vector<std::string> aspects_of(const sycl::device &device) {
  std::vector<std::string> names;
#define __SYCL_ASPECT(name, number)                                                                \
  if (device.has(sycl::aspect::name))                                                              \
    names.emplace_back(#name);
#include <sycl/info/aspects.def>
#undef __SYCL_ASPECT
  return names;
}

class Report {
public:
  Report(const Device &subject, bool is_json) : device_(subject.device), is_json_(is_json) {
    namespace query = sycl::info::device;
    const scythe_device_info info = subject.info();
    add("id", subject.id);
    add("selector", subject.selector);
    add("backend", subject.backend);
    add("platform", device_.get_platform().get_info<sycl::info::platform::name>());
    add("device_type", to_string(device_.get_info<query::device_type>()));
    add("multiprocessors", info.multiprocessors);
    add("threads_per_multiprocessor", info.threads_per_multiprocessor);
    const sycl::range<3> sizes = device_.get_info<query::max_work_item_sizes<3>>();
    add("max_work_item_sizes", std::vector{sizes[0], sizes[1], sizes[2]});

#define SCYTHE_INFO(name, ...) ask<query::name>(#name);
#include <sycl/info/device.def>
#undef SCYTHE_INFO

    namespace intel = sycl::ext::intel::info::device;
    ask<intel::pci_address>("pci_address");
    ask<intel::device_id>("device_id");
    ask<intel::max_mem_bandwidth>("max_mem_bandwidth");
    ask<intel::gpu_eu_count>("gpu_eu_count");
    ask<intel::gpu_eu_simd_width>("gpu_eu_simd_width");
    ask<intel::gpu_hw_threads_per_eu>("gpu_hw_threads_per_eu");
    add("aspects", aspects_of(device_));
  }

  std::string text() const {
    return is_json_ ? "{\n  " + joined(lines_, ",\n  ") + "\n}" : joined(lines_, "\n") + '\n';
  }

private:
  template <typename Query> void ask(const char *name) {
    using Answer = typename Query::return_type;
    if constexpr (Scalar<Answer> || List<Answer>) {
      try {
        add(name, device_.get_info<Query>());
      } catch (const sycl::exception &) { // NOLINT(bugprone-empty-catch)
        // It is a query for another kind of device.
      }
    }
  }

  template <typename Value> void add(std::string name, const Value &value) {
    constexpr std::size_t column = 40;
    if (!is_json_)
      name.resize(std::max(name.size() + 1, column), ' ');
    lines_.push_back((is_json_ ? json_string(name) + ": " : name) + show(value));
  }

  std::string show(bool value) const { return value ? "true" : "false"; }
  std::string show(std::integral auto value) const { return std::to_string(value); }
  std::string show(const std::string &value) const { return is_json_ ? json_string(value) : value; }
  std::string show(const List auto &values) const {
    std::vector<std::string> shown;
    shown.reserve(values.size());
    for (const auto &value : values)
      shown.push_back(show(value));
    return is_json_ ? '[' + joined(shown, ", ") + ']' : joined(shown, " ");
  }

  sycl::device device_;
  bool is_json_;
  std::vector<std::string> lines_;
};

} // namespace
} // namespace scythe::layer

using namespace scythe::layer;

scythe_status scythe_device_report(uint32_t device, scythe_report_format format,
                                   const char **text) {
  return guarded(__func__, [&] {
    if (format != SCYTHE_REPORT_TEXT && format != SCYTHE_REPORT_JSON)
      refuse(SCYTHE_ERROR_ARGUMENT, "there is no format ", static_cast<int>(format));
    *required(text, "text") =
        lasting(Report(device_at(device), format == SCYTHE_REPORT_JSON).text());
  });
}
