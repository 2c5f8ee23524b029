#include "support.hpp"

namespace scythe::test {
namespace {

class CudaStream : public CudaBackend {
protected:
  CudaStream() { calls(); }

  backend::Ticket launch() { return stream->launch({kernel.get(), this}); }

  std::unique_ptr<backend::Kernel> kernel = prepare(abi::KernelKind::single_task);
  std::unique_ptr<backend::Stream> stream = device().create_stream();
};

TEST_F(CudaStream, ALaunchAndAWaitAreOneCallEach) {
  const backend::Ticket first = launch();
  stream->wait(launch());
  stream->wait(first);
  EXPECT_TRUE(stream->is_complete(first));
  EXPECT_THAT(calls(), ElementsAre("cuLaunchKernel", "cuLaunchKernel", "cuStreamSynchronize"));
}

TEST_F(CudaStream, AnEarlyCommandCompletesWhileTheStreamIsBusy) {
  stand_in().results = {{"cuStreamQuery", Result::not_ready}, {"cuEventQuery", Result::not_ready}};
  const backend::Ticket first = launch();
  launch();
  EXPECT_FALSE(stream->is_complete(first));
  const backend::Ticket last = launch();
  stand_in().results.erase("cuEventQuery");
  EXPECT_TRUE(stream->is_complete(first));
  EXPECT_FALSE(stream->is_complete(last));
  EXPECT_THAT(calls(), Contains("cuEventRecord").Times(1));
}

TEST_F(CudaStream, HasItsPriority) {
  device().create_stream(backend::Priority::high);
  EXPECT_EQ(stand_in().priority, -5);
  device().create_stream(backend::Priority::low);
  EXPECT_EQ(stand_in().priority, 0);
}

TEST_F(CudaStream, FollowsAnotherOnlyWhileThatIsUnfinished) {
  const auto follower = device().create_stream();
  const backend::Ticket ticket = launch();
  calls();
  EXPECT_TRUE(follower->order_after(*stream, ticket));
  EXPECT_THAT(calls(), ElementsAre("cuEventCreate", "cuEventRecord", "cuStreamWaitEvent"));
  stream->wait(ticket);
  EXPECT_TRUE(follower->order_after(*stream, ticket));
  EXPECT_THAT(calls(), ElementsAre("cuStreamSynchronize"));
}

TEST_F(CudaStream, AFaultCompletesItsCommandAndIsReportedOnce) {
  stand_in().results["cuStreamSynchronize"] = Result::illegal_address;
  const backend::Ticket ticket = launch();
  stream->wait(ticket);
  EXPECT_TRUE(stream->is_complete(ticket));
  EXPECT_THAT(stream->take_errors(),
              ElementsAre(testing::Property(
                  &Error::what, HasSubstr("(STAND_IN_ERROR) while running kernel 'blur';"))));
  EXPECT_THAT(stream->take_errors(), IsEmpty());
}

TEST_F(CudaStream, ARefusedLaunchThrowsAndTakesNoTicket) {
  stand_in().results["cuLaunchKernel"] = static_cast<Result>(1);
  EXPECT_THAT([&] { launch(); }, fails_with(Error::Kind::runtime, "cannot launch kernel 'blur'"));
  stand_in().results.clear();
  EXPECT_EQ(launch(), 1U);
}

} // namespace
} // namespace scythe::test
