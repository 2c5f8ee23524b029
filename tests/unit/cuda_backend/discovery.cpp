#include "support.hpp"

namespace scythe::test {
namespace {

std::string diagnosis() {
  const backend::Platform platform = backend::discover_cuda();
  EXPECT_THAT(platform.devices, IsEmpty());
  return platform.diagnosis;
}

TEST_F(CudaBackend, DescribesDevicesWithoutMakingAContext) {
  EXPECT_EQ(device().info().version, "9.0");
  EXPECT_EQ(platform.version, "CUDA 13.0");
  EXPECT_THAT(calls(), Not(Contains("cuDevicePrimaryCtxRetain")));
}

TEST_F(CudaBackend, SaysWhyThereIsNoDevice) {
  stand_in().version = 11040;
  EXPECT_THAT(diagnosis(), HasSubstr("supports only CUDA 11.4; install version 520"));
  stand_in().device_count = 0;
  EXPECT_THAT(diagnosis(), HasSubstr("finds no GPU"));
  stand_in().results["cuInit"] = Result::no_device;
  EXPECT_THAT(diagnosis(), HasSubstr("finds no GPU"));
  stand_in().results["cuInit"] = Result::stub_library;
  EXPECT_THAT(diagnosis(), HasSubstr("stub"));
  stand_in().results["cuInit"] = static_cast<Result>(803);
  EXPECT_THAT(diagnosis(), HasSubstr("does not start: it failed (STAND_IN_ERROR)"));
}

} // namespace
} // namespace scythe::test
