// What takes two GPUs, or a driver that fails, to see.
#include "runtime/backend_facets.hpp"
#include "support.hpp"

namespace scythe::test {
namespace {

TEST_F(CudaBackend, PeersAreEnabledThroughTheDriver) {
  stand_in().device_count = 2;
  backend::Peers &peers = *device().peers();
  backend::Device &other = *platform.devices.at(1);
  calls();
  EXPECT_FALSE(peers.can_reach(other, true));
  EXPECT_THAT(calls(), ElementsAre("cuDeviceCanAccessPeer"));

  stand_in().results["cuCtxEnablePeerAccess"] = Result::peer_already_enabled;
  peers.set_access(other, true);
  stand_in().results["cuCtxDisablePeerAccess"] = Result::invalid_value;
  EXPECT_THAT([&] { peers.set_access(other, false); },
              fails_with(Error::Kind::runtime, "access to a peer"));
}

TEST_F(CudaBackend, ReleasesOnlyWhatItPinned) {
  backend::MemoryHints &hints = *device().memory_hints();
  char ours[8];
  char theirs[8];
  hints.pin(ours, sizeof ours);
  stand_in().results["cuMemHostRegister_v2"] = Result::invalid_value;
  hints.pin(theirs, sizeof theirs);
  calls();
  hints.unpin(theirs);
  hints.unpin(ours);
  hints.unpin(ours);
  EXPECT_THAT(calls(), ElementsAre("cuMemHostUnregister"));
}

TEST_F(CudaBackend, NativeEventsAreRecordedAgainRatherThanPiledUp) {
  auto stream = device().create_stream();
  backend::Interop &interop = *device().interop();
  for (int count = 0; count < 5000; ++count)
    interop.event_for(*stream, interop.count_native_work(*stream));
  const std::vector<std::string> made = calls();
  EXPECT_THAT(made, Contains("cuEventRecord").Times(5000));
  EXPECT_THAT(made, Contains("cuEventCreate").Times(1024));
  EXPECT_THAT(made, Not(Contains("cuEventDestroy_v2")));
  stream.reset();
  EXPECT_THAT(calls(), Contains("cuEventDestroy_v2").Times(1024));
}

} // namespace
} // namespace scythe::test
