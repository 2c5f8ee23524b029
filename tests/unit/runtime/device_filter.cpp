#include "runtime/devices/device_filter.hpp"

#include <sycl/exception.hpp>

#include <gmock/gmock.h>

namespace {

using scythe::runtime::DeviceFilter;
using sycl::backend;
using sycl::info::device_type;

/// Of a machine with our CPU (c), two CUDA GPUs (0 and 1) and an OpenCL CPU (o).
std::string admitted(std::string_view selector) {
  const DeviceFilter filter(selector);
  std::string names;
  names += filter.admits(backend::ext_oneapi_native_cpu, device_type::cpu, 0) ? "c" : "";
  names += filter.admits(backend::ext_oneapi_cuda, device_type::gpu, 0) ? "0" : "";
  names += filter.admits(backend::ext_oneapi_cuda, device_type::gpu, 1) ? "1" : "";
  names += filter.admits(backend::opencl, device_type::cpu, 0) ? "o" : "";
  return names;
}

TEST(DeviceFilter, ChoosesDevices) {
  const std::pair<const char *, const char *> cases[] = {
      {"", "c01o"},
      {"*:*", "c01o"},
      {"native_cpu:*", "c"},
      {"cuda:1", "1"},
      {"cuda:1,0", "01"},
      {"cuda:2", ""},
      {"*:0", "c0o"},
      {"*:cpu", "co"},
      {"*:fpga", ""},
      {"cuda:gpu;opencl:cpu", "01o"},
      {"level_zero:*", ""},
      {"!opencl:*", "c01"},
      {"!cuda:0;!*:cpu", "1"},
      {"cuda:*;!cuda:0", "1"},
      {"!cuda:0;cuda:*", "1"},
      {"cuda:0.*", ""},
      {"!cuda:*.*.1", "c01o"},
      {"ext_oneapi_cuda:0", "0"},
      {" CUDA : 1 ; ! OpenCL:* ;Native_CPU:Cpu;\r\n", "c1"},
  };
  for (const auto &[selector, expected] : cases)
    EXPECT_EQ(admitted(selector), expected) << selector;
}

TEST(DeviceFilter, SaysWhichBackEndsNeedNotStart) {
  const auto starts_cuda = [](std::string_view selector) {
    return DeviceFilter(selector).may_admit(backend::ext_oneapi_cuda, device_type::gpu);
  };
  for (const char *selector : {"", "cuda:3", "*:gpu", "!cuda:0"})
    EXPECT_TRUE(starts_cuda(selector)) << selector;
  for (const char *selector : {"native_cpu:*", "*:cpu", "!cuda:*", "*:*;!*:gpu"})
    EXPECT_FALSE(starts_cuda(selector)) << selector;
}

TEST(DeviceFilter, NamesSubDevicesLevelByLevel) {
  const auto admits = [](const char *selector, const std::vector<std::size_t> &path) {
    return scythe::runtime::DeviceFilter(selector).admits(sycl::backend::ext_oneapi_native_cpu,
                                                          sycl::info::device_type::cpu, 0, path);
  };
  EXPECT_TRUE(admits("*:cpu.1", {1}));
  EXPECT_TRUE(admits("*:0.*.2", {1, 2}));
  EXPECT_FALSE(admits("*:cpu.1", {0}));
  EXPECT_FALSE(admits("*:cpu.1", {1, 0}));
  EXPECT_FALSE(admits("*:cpu", {1}));
  EXPECT_FALSE(admits("*:*.*;!*:0.1", {1}));
  EXPECT_FALSE(admits("*:*.*;!*:cpu", {1}));
}

TEST(DeviceFilter, QuotesWhatIsMalformed) {
  const std::pair<std::string, const char *> cases[] = {
      {"cuda", "'cuda' is not of the form"},
      {"cuda:", "'cuda:' is not of the form"},
      {":gpu", "':gpu' is not of the form"},
      {"cuda:0,opencl:1", "separate terms with ';'"},
      {"!", "'!' is not of the form"},
      {"vulkan:*", "'vulkan' is not a back end"},
      {"cudá:*", "'cudá' is not a back end"},
      {"cuda:0,", "'' is not a device"},
      {"cuda:-1", "'-1' is not a device"},
      {"cuda:99999999999999999999", "is not a device"},
      {"cuda:0.gpu", "'0.gpu' is not a sub-device"},
      {"cuda:0.0.0.0", "at most twice"},
      {std::string(100000, 'x'), "xxx...' is not"},
  };
  for (const auto &[selector, message] : cases) {
    try {
      admitted(selector);
      ADD_FAILURE() << selector << " was accepted";
    } catch (const sycl::exception &error) {
      EXPECT_EQ(error.code(), sycl::errc::invalid);
      EXPECT_THAT(error.what(), testing::HasSubstr(message));
    }
  }
}

} // namespace
