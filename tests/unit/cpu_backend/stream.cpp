#include "support.hpp"

#include "backends/cpu/threads/chunks.hpp"

#include <atomic>
#include <cfenv>
#include <numeric>
#include <thread>

namespace scythe::backend {
namespace {

using CpuStream = CpuTest;
using testing::Each;

void spin_until(const std::atomic<bool> &flag) {
  while (!flag)
    std::this_thread::yield();
}

TEST_F(CpuStream, RunsCommandsInOrder) {
  std::vector<unsigned> values(5000, 0);
  unsigned expected = 0;
  Ticket last = 0;
  for (unsigned round = 0; round < 300; ++round) {
    last = submit<abi::KernelKind::range>(
        *stream, {.global_size = {values.size(), 1, 1}}, [data = values.data(), round] {
          data[__scythe_global_id(0)] = data[__scythe_global_id(0)] * 3 + round;
        });
    expected = expected * 3 + round;
  }
  EXPECT_EQ(last, 300U);
  stream->wait(last);
  EXPECT_THAT(values, Each(expected));
}

TEST_F(CpuStream, MakesProgressWhenNobodyWaitsEvenAfterWorkersHaveSlept) {
  for (const char *threads : {"1", "3"}) {
    const std::unique_ptr<Stream> own = make_device("reference", threads)->create_stream();
    for (int round = 0; round < 3; ++round) {
      int value = 0;
      const Ticket ticket = submit_task(*own, [&value] { value = 7; });
      while (!own->is_complete(ticket))
        std::this_thread::yield();
      EXPECT_EQ(value, 7);
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
  }
}

TEST_F(CpuStream, AllThreadsWorkAtOnce) {
  std::atomic<int> arrived = 0;
  run_groups({4, 1, 1}, {1, 1, 1}, [&arrived] {
    for (++arrived; arrived < 4;)
      std::this_thread::yield();
  });
  EXPECT_EQ(arrived, 4);
}

TEST_F(CpuStream, AGroupCanWaitForTheOneBeforeIt) {
  std::atomic<std::size_t> finished = 0;
  run_groups({500, 1, 1}, {1, 1, 1}, [&finished] {
    while (finished != __scythe_group_id(0))
      std::this_thread::yield();
    ++finished;
  });
  EXPECT_EQ(finished, 500U);
}

TEST(CpuChunks, ALeaderLeftAloneTakesEveryNumberInRisingOrder) {
  cpu::Chunks chunks(7);
  for (const std::uint64_t count : {0, 1, 6, 7, 1000}) {
    chunks.reset(count, 7);
    std::uint64_t next = 0;
    chunks.for_each([&](std::uint64_t first, std::uint64_t last) {
      EXPECT_EQ(first, next);
      EXPECT_GT(last, first);
      next = last;
    });
    EXPECT_EQ(next, count);
  }
}

TEST_F(CpuStream, AHelperStartsOnAShareOfItsOwn) {
  std::array<std::atomic<bool>, 400> has_started{};
  std::atomic<int> arrived = 0;
  run_groups({has_started.size(), 1, 1}, {1, 1, 1}, [&] {
    if (arrived >= 4)
      return;
    has_started[__scythe_group_id(0)] = true;
    for (++arrived; arrived < 4;)
      std::this_thread::yield();
  });
  for (std::size_t group = 0; group < has_started.size(); ++group)
    EXPECT_EQ(has_started[group], group % 100 == 0) << group;
}

TEST_F(CpuStream, IdleWorkersAllGoToSleep) {
  run_range({100'000, 1, 1}, [] {});
  const auto busy_time = [] {
    const std::clock_t start = std::clock();
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    return std::clock() - start;
  };
  // However long they are kept from it, a time comes in which the process uses next to nothing.
  bool has_rested = false;
  for (int attempt = 0; attempt < 500 && !has_rested; ++attempt)
    has_rested = busy_time() < CLOCKS_PER_SEC / 2000;
  EXPECT_TRUE(has_rested);
}

TEST_F(CpuStream, AWaiterNeverRunsALaterCommand) {
  for (int round = 0; round < 100; ++round) {
    std::atomic<bool> has_waited = false;
    const Ticket first = submit_task(*stream, [] {});
    const Ticket second = submit<abi::KernelKind::range>(*stream, {.global_size = {256, 1, 1}},
                                                         [&has_waited] { spin_until(has_waited); });
    stream->wait(first);
    EXPECT_FALSE(stream->is_complete(second));
    has_waited = true;
    stream->wait(second);
  }
}

TEST_F(CpuStream, OrdersAfterAStreamThatThenGoes) {
  std::vector<int> order;
  Ticket last = 0;
  {
    const std::unique_ptr<Stream> other = device().create_stream();
    for (int step = 0; step < 200; step += 2) {
      ASSERT_TRUE(other->order_after(*stream, last));
      const Ticket ticket = submit_task(*other, [&order, step] { order.push_back(step); });
      ASSERT_TRUE(stream->order_after(*other, ticket));
      last = submit_task(*stream, [&order, step] { order.push_back(step + 1); });
    }
  }
  stream->wait(last);
  std::vector<int> expected(200);
  std::iota(expected.begin(), expected.end(), 0);
  EXPECT_EQ(order, expected);
}

TEST_F(CpuStream, ServesManyThreads) {
  constexpr std::size_t size = 300000;
  std::vector<std::thread> threads;
  threads.reserve(6);
  for (int id = 0; id < 6; ++id)
    threads.emplace_back([this, id] {
      const std::unique_ptr<Stream> own = device().create_stream();
      Stream &target = id % 2 == 0 ? *stream : *own;
      std::vector<std::byte> bytes(size);
      for (int round = 0; round < 200; ++round) {
        const auto value = static_cast<std::byte>(round + id);
        target.wait(target.fill(bytes.data(), {&value, 1}, size));
        ASSERT_TRUE(bytes.front() == value && bytes.back() == value);
      }
    });
  for (std::thread &thread : threads)
    thread.join();
}

TEST_F(CpuStream, CopiesAndFillsExactlyWhatWasAsked) {
  for (const std::size_t width : {1, 3, 8, 200000}) {
    for (const std::size_t count : {std::size_t{0}, std::size_t{1}, 1000003 / width}) {
      std::vector<std::byte> pattern(width);
      for (std::size_t index = 0; index < width; ++index)
        pattern[index] = static_cast<std::byte>(index % 251 + 1);
      std::vector<std::byte> expected(width * count + 1);
      for (std::size_t index = 0; index < width * count; ++index)
        expected[index] = pattern[index % width];

      std::vector<std::byte> filled(expected.size());
      std::vector<std::byte> copied(expected.size());
      stream->fill(filled.data(), pattern, count);
      pattern.assign(width, std::byte{0}); // The stream has its own copy.
      stream->wait(stream->copy(copied.data(), filled.data(), width * count));
      EXPECT_TRUE(filled == expected && copied == expected) << count << " of " << width;
    }
  }
}

TEST_F(CpuStream, TimestampsEncloseTheirCommandAndOutliveTheStream) {
  const auto before = stream->timestamp();
  submit_task(*stream, [] { std::this_thread::sleep_for(std::chrono::milliseconds(2)); });
  const auto after = stream->timestamp();
  stream.reset();
  EXPECT_GE(after->nanoseconds(), before->nanoseconds() + 2000000);
}

TEST_F(CpuStream, KernelsIgnoreAndKeepTheWaitersRoundingMode) {
  std::vector<float> sums(4096);
  std::fesetround(FE_UPWARD);
  run_range({sums.size(), 1, 1}, [data = sums.data()] {
    const volatile float tiny = 1e-20F;
    data[__scythe_global_id(0)] = 1 + tiny;
  });
  const volatile float tiny = 1e-20F;
  const volatile float own_sum = 1 + tiny;
  std::fesetround(FE_TONEAREST);
  EXPECT_THAT(sums, Each(1.0F));
  EXPECT_GT(+own_sum, 1.0F);
}

} // namespace
} // namespace scythe::backend
