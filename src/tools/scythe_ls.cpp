// Lists the devices, and for each back end that shows none, why.
#include "runtime/devices/survey.hpp"
#include "support/text.hpp"

#include <scythe/device.h>
#include <scythe/device_utils.hpp>

#include <cstdlib>
#include <iostream>
#include <optional>
#include <sstream>

namespace {

namespace info = sycl::info::device;
using scythe::joined;
using scythe::json_string;

constexpr const char *usage =
    R"(usage: scythe-ls [--verbose] [--json] [--self-test] [--ignore-device-selectors]

Lists the devices that SYCL programs can use, as [backend:type][backend:number].
Put either form in ONEAPI_DEVICE_SELECTOR to choose among them.

  -v, --verbose              also print each device's id, limits and aspects
  --json                     print all of that as JSON
  --self-test                run a kernel on each device, and fail unless all give the right values
  --ignore-device-selectors  list the devices that ONEAPI_DEVICE_SELECTOR hides, too
)";

struct Options {
  bool verbose = false;
  bool json = false;
  bool self_test = false;
};

struct Listed {
  /// In the device layer.
  std::uint32_t number;
  sycl::device device;
  /// Why the self-test failed.
  std::optional<std::string> fault;
};

void check(scythe_status status) {
  if (status != SCYTHE_SUCCESS)
    throw std::runtime_error(scythe_last_error());
}

std::optional<std::string> self_test(std::uint32_t device) {
  scythe_queue queue = nullptr;
  std::optional<std::string> fault;
  if (scythe_queue_create(device, &queue) != SCYTHE_SUCCESS)
    return scythe_last_error();
  if (scythe_self_test(queue) != SCYTHE_SUCCESS)
    fault = scythe_last_error();
  if (scythe_queue_destroy(queue) != SCYTHE_SUCCESS && !fault)
    fault = scythe_last_error();
  return fault;
}

std::vector<std::string> report_lines(const Listed &listed, scythe_report_format format) {
  const char *report = nullptr;
  check(scythe_device_report(listed.number, format, &report));
  std::vector<std::string> lines;
  std::istringstream text(report);
  for (std::string line; std::getline(text, line);)
    lines.push_back(line);
  return lines;
}

void print_text(const std::vector<Listed> &devices,
                const std::vector<scythe::runtime::BackendSurvey> &backends,
                const Options &options) {
  for (const Listed &listed : devices) {
    const sycl::device &device = listed.device;
    scythe_device_info facts{};
    facts.struct_size = sizeof facts;
    check(scythe_device_get_info(listed.number, &facts));
    std::cout << '[' << facts.backend << ':'
              << scythe::to_string(device.get_info<info::device_type>()) << "][" << facts.selector
              << "] " << device.get_platform().get_info<sycl::info::platform::name>() << ", "
              << facts.name << ' ' << device.get_info<info::version>() << " ["
              << facts.driver_version << "]\n";
    if (options.verbose)
      std::cout << "    " << joined(report_lines(listed, SCYTHE_REPORT_TEXT), "\n    ") << '\n';
    if (options.self_test)
      std::cout << "    self-test " << (listed.fault ? "FAILED: " + *listed.fault : "passed")
                << '\n';
  }
  for (const auto &backend : backends)
    if (backend.devices.empty() || !backend.diagnosis.empty())
      std::cout << backend.name << (backend.devices.empty() ? ": no devices: " : ": not offered: ")
                << backend.diagnosis << '\n';
}

void print_json(const std::vector<Listed> &devices,
                const std::vector<scythe::runtime::BackendSurvey> &backends,
                const Options &options) {
  std::vector<std::string> objects;
  for (const Listed &listed : devices) {
    std::vector<std::string> lines = report_lines(listed, SCYTHE_REPORT_JSON);
    if (options.self_test)
      lines.insert(lines.begin() + 1,
                   "  \"self_test\": " + json_string(listed.fault.value_or("passed")) + ',');
    objects.push_back("\n    " + joined(lines, "\n    "));
  }
  std::cout << "{\n  \"devices\": [" << joined(objects, ",") << "\n  ],\n";

  objects.clear();
  for (const auto &backend : backends)
    objects.push_back("\n    {\"name\": " + json_string(backend.name) +
                      ", \"devices\": " + std::to_string(backend.devices.size()) +
                      ", \"diagnosis\": " + json_string(backend.diagnosis) + '}');
  std::cout << "  \"backends\": [" << joined(objects, ",") << "\n  ]\n}\n";
}

bool list(const Options &options) {
  // The layer numbers the devices in the survey's order.
  const auto backends = scythe::runtime::survey_backends();
  std::vector<Listed> devices;
  for (const auto &backend : backends) {
    for (const auto &entry : backend.devices) {
      const std::uint32_t number = devices.size();
      devices.push_back(
          {number, entry.device, options.self_test ? self_test(number) : std::nullopt});
    }
  }
  (options.json ? print_json : print_text)(devices, backends, options);

  if (options.self_test && devices.empty())
    throw std::runtime_error("there is no device to test");
  return std::ranges::none_of(devices, [](const Listed &each) { return each.fault.has_value(); });
}

} // namespace

int main(int argc, char **argv) try {
  Options options;
  for (const std::string_view argument : std::vector(argv + 1, argv + argc)) {
    if (argument == "--verbose" || argument == "-v") {
      options.verbose = true;
    } else if (argument == "--json") {
      options.json = true;
    } else if (argument == "--self-test") {
      options.self_test = true;
    } else if (argument == "--ignore-device-selectors") {
      unsetenv("ONEAPI_DEVICE_SELECTOR");
    } else if (argument == "--help" || argument == "-h") {
      std::cout << usage;
      return EXIT_SUCCESS;
    } else {
      std::cerr << "scythe-ls: unknown option '" << argument << "'\n" << usage;
      return 2;
    }
  }
  return list(options) ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception &error) {
  std::cerr << "scythe-ls: " << error.what() << '\n';
  return EXIT_FAILURE;
}
