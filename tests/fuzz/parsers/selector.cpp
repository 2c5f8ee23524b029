// Any text is either a selector, which can be asked about devices, or is refused as invalid.

#include "runtime/devices/device_filter.hpp"
#include "runtime/errors.hpp"

#include <cstdint>

using namespace scythe::runtime;
using sycl::info::device_type;

/// The runtime's own is hidden in its library.
sycl::exception scythe::runtime::make_exception(errc code, const std::string &message) {
  return {code, message};
}

namespace {

void try_environment_selector(std::string_view text) {
  const DeviceFilter filter(text);
  const std::vector<std::size_t> path(filter.depth());
  for (const sycl::backend backend : {sycl::backend::ext_oneapi_cuda, sycl::backend::opencl})
    for (const device_type type : {device_type::cpu, device_type::gpu})
      // Or the back end of a chosen device would never be started.
      if (filter.admits(backend, type, 0, path) && !filter.may_admit(backend, type))
        std::abort();
}

void try_filter_selector(std::string_view text) {
  for (const DevicePattern &pattern : parse_filter_selector(text))
    pattern.covers(sycl::backend::opencl, device_type::gpu);
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *data, std::size_t size) {
  for (const auto attempt : {try_environment_selector, try_filter_selector}) {
    try {
      attempt({reinterpret_cast<const char *>(data), size});
    } catch (const sycl::exception &error) {
      if (error.code() != sycl::errc::invalid)
        throw;
    }
  }
  return 0;
}
