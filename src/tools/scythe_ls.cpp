// Lists the devices, and for each back end that shows none, why.
#include "runtime/devices/survey.hpp"

#include <sycl/platform.hpp>

#include <cstdlib>
#include <iostream>
#include <string_view>

namespace {

namespace info = sycl::info::device;

constexpr const char *usage = R"(usage: scythe-ls [--verbose] [--ignore-device-selectors]

Lists the devices that SYCL programs can use, as [backend:type][backend:number].
Put either form in ONEAPI_DEVICE_SELECTOR to choose among them.

  -v, --verbose              also print each device's limits and aspects
  --ignore-device-selectors  list the devices that ONEAPI_DEVICE_SELECTOR hides, too
)";

void print_details(const sycl::device &device) {
  constexpr int mebibyte_bits = 20;
  std::cout << "    vendor           " << device.get_info<info::vendor>() << '\n'
            << "    compute units    " << device.get_info<info::max_compute_units>() << '\n'
            << "    global memory    "
            << (device.get_info<info::global_mem_size>() >> mebibyte_bits) << " MiB\n"
            << "    local memory     " << device.get_info<info::local_mem_size>() << " bytes\n"
            << "    work-group size  " << device.get_info<info::max_work_group_size>() << '\n'
            << "    sub-group sizes ";
  for (const std::size_t size : device.get_info<info::sub_group_sizes>())
    std::cout << ' ' << size;

  std::cout << "\n    aspects         ";
#define __SYCL_ASPECT(name, number) std::cout << (device.has(sycl::aspect::name) ? " " #name : "");
#include <sycl/info/aspects.def>
#undef __SYCL_ASPECT
  std::cout << '\n';
}

void print_backend(const scythe::runtime::BackendSurvey &backend, bool verbose) {
  for (const auto &[index, device] : backend.devices) {
    std::cout << '[' << backend.name << (device.is_cpu() ? ":cpu][" : ":gpu][") << backend.name
              << ':' << index << "] "
              << device.get_platform().get_info<sycl::info::platform::name>() << ", "
              << device.get_info<info::name>() << ' ' << device.get_info<info::version>() << " ["
              << device.get_info<info::driver_version>() << "]\n";
    if (verbose)
      print_details(device);
  }
}

} // namespace

int main(int argc, char **argv) try {
  bool verbose = false;
  for (const std::string_view argument : std::vector(argv + 1, argv + argc)) {
    if (argument == "--verbose" || argument == "-v") {
      verbose = true;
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

  const auto backends = scythe::runtime::survey_backends();
  for (const auto &backend : backends)
    print_backend(backend, verbose);
  for (const auto &backend : backends)
    if (backend.devices.empty() || !backend.diagnosis.empty())
      std::cout << backend.name << (backend.devices.empty() ? ": no devices: " : ": not offered: ")
                << backend.diagnosis << '\n';
  return EXIT_SUCCESS;
} catch (const std::exception &error) {
  std::cerr << "scythe-ls: " << error.what() << '\n';
  return EXIT_FAILURE;
}
