// Forms of launch, and launches that must be refused.
#include "checks.hpp"
#include "support.hpp"

#include <numeric>

namespace {

using testing::Each;
using testing::ElementsAre;
namespace info = sycl::info::device;

struct Nothing {
  template <typename Item> void operator()(Item) const {}
};

DEVICE_TEST(Launch, KernelTakesAnIdAnItemOrANumber) {
  int *sums = shared<int>(6);
  queue.parallel_for(6, [=](int i) { sums[i] += i; });
  queue.parallel_for<class Named>(sycl::range(6), [=](sycl::id<1> i) { sums[i] += 10; });
  queue.parallel_for({2, 3}, [=](auto item) { sums[item.get_linear_id()] += 100 * item[0]; });
  queue.parallel_for({1, 2, 3},
                     [=](sycl::item<3, false> item) { sums[item.get_linear_id()] += 1000; });
  EXPECT_THAT(read(sums, 6), ElementsAre(1010, 1011, 1012, 1113, 1114, 1115));
}

DEVICE_TEST(Launch, OffsetsShiftTheIds) {
  std::size_t *ids = shared<std::size_t>(4);
  queue.parallel_for(sycl::range(2), sycl::id(5),
                     [=](sycl::item<1> i) { ids[i.get_linear_id()] = i[0]; });
  queue.parallel_for(sycl::nd_range<1>(2, 1, 20),
                     [=](sycl::nd_item<1> i) { ids[2 + i.get_group(0)] = i.get_global_id(0); });
  EXPECT_THAT(read(ids, 4), ElementsAre(5, 6, 20, 21));
}

DEVICE_TEST(Launch, ALinearItemAnswersForCudasFirstDimensionToo) {
  std::size_t *out = shared<std::size_t>(4);
  queue.parallel_for(sycl::nd_range<1>(4, 2), [=](sycl::nd_item<1> item) {
    out[item.get_global_id(0)] = item.get_local_range(2) * 10 + item.get_local_id(2);
  });
  EXPECT_THAT(read(out, 4), ElementsAre(20, 21, 20, 21));
}

DEVICE_TEST(Launch, LocalAccessorsDoNotOverlap) {
  int *out = shared<int>(16);
  queue.submit([&](sycl::handler &commands) {
    const sycl::local_accessor<char> bytes(3, commands);
    const sycl::local_accessor<int, 2> tile({2, 4}, commands);
    const sycl::local_accessor<double, 0> scalar(commands);
    const sycl::accessor<int, 1, sycl::access::mode::read_write, sycl::access::target::local> old(
        8, commands);
    commands.parallel_for(sycl::nd_range<1>(16, 8), [=](sycl::nd_item<1> item) {
      const int i = item.get_local_id(0);
      tile[i / 4][i % 4] = i;
      old[i] = 10;
      if (i == 0) {
        bytes[2] = 100;
        scalar = 1000.0;
      }
      item.barrier();
      out[item.get_global_id()] = tile.begin()[7 - i] + old[7 - i] + bytes[2] + scalar;
    });
  });
  const std::vector<int> values = read(out, 16);
  for (int i = 0; i < 16; ++i)
    EXPECT_EQ(values[i], 1110 + 7 - i % 8);
}

DEVICE_TEST(Launch, RecordsMayStartAtAnyOfTheirFields) {
  struct Record {
    int a, b, c, d;
  };
  constexpr int count = 100, length = 4 * count + 4;
  int *in = shared<int>(length);
  int *out = shared<int>(length);
  std::iota(in, in + length, 0);
  for (const auto [from, to] : {std::pair(0, 0), {1, 0}, {0, 2}, {4, 4}, {3, 1}}) {
    const auto *source = reinterpret_cast<const Record *>(in + from);
    auto *target = reinterpret_cast<Record *>(out + to);
    queue.parallel_for(count, [=](sycl::id<1> i) {
      target[i] = {source[i].d, source[i].c, source[i].b, source[i].a};
    });
    const std::vector<int> values = read(out + to, 4 * count);
    for (int i = 0; i < 4 * count; ++i)
      ASSERT_EQ(values[i], from + (i ^ 3)) << from << " to " << to;
  }
}

DEVICE_TEST(Launch, HierarchicalKernelVisitsEveryItem) {
  int *visits = shared<int>(12);
  queue.submit([&](sycl::handler &commands) {
    commands.parallel_for_work_group(sycl::range(3), sycl::range(4), [=](sycl::group<1> group) {
      group.parallel_for_work_item([&](sycl::h_item<1> item) { ++visits[item.get_global_id()]; });
    });
  });
  EXPECT_THAT(read(visits, 12), Each(1));
}

DEVICE_TEST(Launch, EmptyRangesDoNothing) {
  int *calls = shared<int>();
  const auto count = [=](auto) { ++*calls; };
  queue.parallel_for({4, 0}, count).wait();
  queue.parallel_for(sycl::nd_range<1>(0, 0), count).wait();
  queue.submit([](sycl::handler &) {}).wait();
  EXPECT_EQ(*calls, 0);
}

DEVICE_TEST(BadLaunch, NdRangesNameTheirNumbersAndLeaveTheQueueWorking) {
  const auto launch = [&](sycl::range<2> global, sycl::range<2> local) {
    queue.parallel_for<class blur>(sycl::nd_range(global, local), Nothing());
  };
  EXPECT_SYCL_ERROR(nd_range,
                    "blur': global size {2, 1000} is not a multiple of work-group size {1, 64}; "
                    "round it up to {2, 1024}",
                    launch({2, 1000}, {1, 64}));
  EXPECT_SYCL_ERROR(nd_range, "{64, 64} exceeds the", launch({64, 64}, {64, 64}));
  EXPECT_SYCL_ERROR(nd_range, "{0, 1} is empty", launch({4, 4}, {0, 1}));
  const std::size_t huge = std::size_t{1} << 32;
  EXPECT_SYCL_ERROR(nd_range, "more work-items than", launch({huge, huge}, {huge, huge}));

  int *value = shared<int>();
  launch({2, 64}, {1, 64});
  queue.fill(value, 7, 1);
  EXPECT_THAT(read(value, 1), ElementsAre(7));
}

DEVICE_TEST(BadLaunch, LocalMemoryHasALimit) {
  const auto launch = [&](std::size_t count) {
    queue.submit([&](sycl::handler &commands) {
      const sycl::local_accessor<int> memory(count, commands);
      commands.parallel_for(sycl::nd_range<1>(1, 1), [=](sycl::nd_item<1>) { memory[0] = 1; });
    });
  };
  const std::size_t limit = device.get_info<info::local_mem_size>();
  launch(limit / sizeof(int));
  EXPECT_SYCL_ERROR(memory_allocation, "needs " + std::to_string(limit + 4), launch(limit / 4 + 1));
  EXPECT_SYCL_ERROR(memory_allocation, "local memory", launch(SIZE_MAX / 4 + 2));
}

DEVICE_TEST(BadLaunch, LocalAccessorNeedsAnNdRange) {
  std::size_t *size = shared<std::size_t>();
  EXPECT_SYCL_ERROR(kernel_argument, "nd_range", queue.submit([&](sycl::handler &commands) {
    const sycl::local_accessor<int> memory(4, commands);
    commands.single_task([=] { *size = memory.size(); });
  }));
  queue.submit([&](sycl::handler &commands) {
    const sycl::local_accessor<int> unused(1 << 30, commands);
    commands.single_task([=] { *size = 1; });
  });
  EXPECT_THAT(read(size, 1), ElementsAre(1));
}

DEVICE_TEST(BadLaunch, RequiredWorkGroupSizeIsEnforced) {
  const auto launch = [&](sycl::range<2> local) {
    queue.parallel_for(sycl::nd_range<2>({8, 8}, local),
                       [](sycl::nd_item<2>) [[sycl::reqd_work_group_size(2, 4)]] {});
  };
  launch({2, 4});
  EXPECT_SYCL_ERROR(nd_range, "requires work-group size {2, 4}, but was launched with {4, 2}",
                    launch({4, 2}));
}

class Listed;
template <sycl::aspect... Needed> [[sycl::device_has(Needed...)]] void needs() {}

DEVICE_TEST(BadLaunch, TheDeviceMustHaveTheListedAspects) {
  using sycl::aspect;
  queue.single_task([]() [[sycl::device_has(aspect::fp64, aspect::atomic64)]] { needs<>(); });
  constexpr aspect missing = aspect::accelerator;
  EXPECT_SYCL_ERROR(kernel_not_supported, "requires aspect::accelerator",
                    queue.single_task<Listed>([]() [[sycl::device_has(missing)]] {}));
  EXPECT_FALSE(sycl::is_compatible<Listed>(device));
  EXPECT_SYCL_ERROR(kernel_not_supported, "requires aspect::ext_intel_fan_speed",
                    queue.single_task([] { needs<aspect::fp16, aspect::ext_intel_fan_speed>(); }));
}

DEVICE_TEST(BadLaunch, AGroupHoldsOneCommand) {
  int *value = shared<int>();
  EXPECT_SYCL_ERROR(runtime, "holds one", queue.submit([&](sycl::handler &commands) {
    commands.fill(value, 1, 1);
    commands.fill(value, 2, 1);
  }));
  EXPECT_THAT(read(value, 1), ElementsAre(0));
}

} // namespace
