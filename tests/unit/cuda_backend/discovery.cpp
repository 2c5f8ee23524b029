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

TEST_F(CudaBackend, AGpuThatFailsHidesNoOther) {
  stand_in().device_count = 2;
  stand_in().on_call = [is_first = true](const std::string &symbol) mutable {
    return symbol == "cuDeviceGetName" && std::exchange(is_first, false) ? Result::invalid_value
                                                                         : Result::success;
  };
  platform = backend::discover_cuda();
  EXPECT_EQ(platform.devices.size(), 1U);
  EXPECT_THAT(platform.diagnosis, HasSubstr("GPU 0: cannot read a device's name"));
}

TEST_F(CudaBackend, AFaultOfOneGpuNeitherBlamesNorStopsAnother) {
  stand_in().device_count = 2;
  const auto kernel = prepare(abi::KernelKind::single_task);
  const auto sound = device().create_stream();
  const backend::Ticket running = sound->launch({kernel.get(), this});

  const auto faulty = platform.devices.at(1)->create_stream();
  stand_in().results["cuStreamSynchronize"] = Result::illegal_address;
  faulty->wait(faulty->prefetch(this, 1));
  EXPECT_THAT(faulty->take_errors(),
              ElementsAre(testing::Property(&Error::what, Not(HasSubstr("blur")))));

  stand_in().results.clear();
  sound->wait(running);
  sound->wait(sound->launch({kernel.get(), this}));
  EXPECT_THAT(sound->take_errors(), IsEmpty());
}

} // namespace
} // namespace scythe::test
