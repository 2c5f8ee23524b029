// A SYCL device of Level Zero, and the calls that Scythe makes on it.
#pragma once

#include "device/support.hpp"
#include "level_zero/native.hpp"

#include <sycl/ext/oneapi/backend/level_zero.hpp>

#include <sys/mman.h>
#include <unistd.h>

namespace scythe::test {

inline constexpr sycl::backend ze = sycl::backend::ext_oneapi_level_zero;
using sycl::ext::oneapi::level_zero::ownership;
using Bundle = sycl::kernel_bundle<sycl::bundle_state::executable>;

inline const int is_traced = setenv("UR_L0_DEBUG", "1", /*replace=*/1);
inline const int sees_the_cpu_too =
    setenv("ONEAPI_DEVICE_SELECTOR", "level_zero:0;native_cpu:*", /*replace=*/1);

/// Takes the standard error stream for as long as it lives.
class Trace {
public:
  Trace() { dup2(file_, STDERR_FILENO); }
  Trace(const Trace &) = delete;
  Trace &operator=(const Trace &) = delete;
  ~Trace() {
    dup2(original_, STDERR_FILENO);
    close(original_);
    close(file_);
  }

  /// The calls that have named the handle since this was last asked.
  std::vector<std::string> calls_on(const void *handle) {
    std::string text(lseek(file_, 0, SEEK_CUR) - seen_, '\0');
    seen_ += pread(file_, text.data(), text.size(), seen_);
    std::ostringstream address;
    address << handle;
    std::istringstream lines(text);
    std::vector<std::string> calls;
    for (std::string line; std::getline(lines, line);)
      if (line.rfind("ZE ---> ", 0) == 0 && line.find(address.str()) != std::string::npos)
        calls.push_back(line.substr(8, line.find('(') - 8));
    return calls;
  }

private:
  int original_ = dup(STDERR_FILENO);
  int file_ = memfd_create("trace", 0);
  off_t seen_ = 0;
};

class InteropTest : public testing::Test {
public:
  Trace trace;
  sycl::device device{[](const sycl::device &each) { return each.get_backend() == ze ? 1 : -1; }};
  sycl::context context{device};
  sycl::queue queue{context, device};
  ze_driver_handle_t driver = sycl::get_native<ze>(device.get_platform());
  Native native{sycl::get_native<ze>(context), sycl::get_native<ze>(device)};
};

/// Adds to each element, with a kernel.
sycl::event add(sycl::queue &queue, sycl::buffer<int> &values, int amount,
                const sycl::event &after = {});

inline std::vector<int> contents_of(sycl::buffer<int> &values) {
  const sycl::host_accessor view(values, sycl::read_only);
  return {view.begin(), view.end()};
}

} // namespace scythe::test
