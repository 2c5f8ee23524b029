// Reductions over every kind of launch, variable and operation.
#include "support.hpp"

namespace {

using namespace sycl;

const property_list from_identity{property::reduction::initialize_to_identity{}};

struct Bounds {
  int low, high;
};

constexpr auto enclose = [](Bounds a, Bounds b) {
  return Bounds{std::min(a.low, b.low), std::max(a.high, b.high)};
};

DEVICE_TEST(Reduction, SeveralOverARangeOfAnySize) {
  for (const std::int64_t count : {0, 1, 33, 1000, 100'003}) {
    SCOPED_TRACE(count);
    auto *sum = shared<std::int64_t>(1, 5);
    auto *largest = shared<float>(1, 1e9F);
    auto *bounds = shared<Bounds>(1, {7, 7});
    queue.parallel_for(range<1>(count), reduction(sum, plus<>()),
                       reduction(largest, maximum<>(), from_identity), reduction(bounds, enclose),
                       [](id<1> i, auto &total, auto &most, auto &extent) {
                         const int n = i;
                         total += n;
                         most.combine(n);
                         extent.combine({n + 3, n});
                       });
    queue.wait_and_throw();
    EXPECT_EQ(*sum, 5 + count * (count - 1) / 2);
    EXPECT_EQ(*largest, count == 0 ? -INFINITY : count - 1);
    EXPECT_EQ(bounds->low, count == 0 ? 7 : 3);
    EXPECT_EQ(bounds->high, std::max<int>(7, count - 1));
  }
}

DEVICE_TEST(Reduction, VisitsEachPositionOnce) {
  for (const range<3> extent :
       {range(3, 5, 7), range(40, 50, 1), range(2, 3, 4099), range(5, 3, 256), range(4, 0, 4)}) {
    const int count = extent.size();
    auto *visits = shared<int>(count + 1);
    auto *total = shared<int>();
    queue.parallel_for(extent, reduction(total, plus<>()), [=](item<3> it, auto &sum) {
      visits[it.get_linear_id()] +=
          all(mbool3(it[0] < extent[0], it[1] < extent[1], it[2] < extent[2]));
      ++sum;
    });
    EXPECT_EQ(read(visits, count), std::vector(count, 1));
    EXPECT_EQ(*total, count);
  }
}

DEVICE_TEST(Reduction, SpanOverAnNdRange) {
  for (const int rows : {0, 6, 60}) {
    auto *bins = shared<int>(3, 9);
    auto *product = shared<double>(1, 3);
    queue.parallel_for(nd_range(range(rows, 20), range(3, 20)),
                       reduction(span<int, 3>(bins, 3), plus<>(), from_identity),
                       reduction(product, 1, [](double a, double b) { return a * b; }),
                       [](nd_item<2> it, auto &histogram, auto &scale) {
                         it.barrier();
                         histogram[it.get_global_id(0) % 3] += it.get_global_id(0) % 3;
                         scale.combine(it.get_group().leader() ? 2 : scale.identity());
                       });
    EXPECT_EQ(read(bins, 3), (std::vector{0, rows / 3 * 20, rows / 3 * 40}));
    EXPECT_EQ(*product, 3 << rows / 3);
  }
}

DEVICE_TEST(Reduction, GivesTheSameBitsEveryTime) {
  auto *sums = shared<float>(8);
  for (int run = 0; run < 8; ++run)
    queue.parallel_for(range(50'000), reduction(sums + run, plus<>()),
                       [](std::size_t i, auto &sum) { sum += 1.0F / static_cast<float>(i + 1); });
  queue.wait_and_throw();
  EXPECT_EQ(read(sums, 8), std::vector(8, sums[0]));
  EXPECT_NEAR(sums[0], 11.397004, 1e-3);
}

DEVICE_TEST(Reduction, IntoABufferOfOneElement) {
  int total = 100;
  {
    buffer variable(&total, range(1));
    queue.submit([&](handler &commands) {
      commands.parallel_for(10, reduction(variable, commands, plus<>()),
                            [](int i, auto &sum) { sum += i; });
    });
  }
  EXPECT_EQ(total, 145);

  buffer<int> two(2);
  EXPECT_THROW(queue.submit([&](handler &commands) { reduction(two, commands, plus<>()); }),
               sycl::exception);
}

DEVICE_TEST(Reduction, RefusesToInitialiseWithoutAnIdentity) {
  try {
    reduction(shared<Bounds>(), enclose, from_identity);
    ADD_FAILURE() << "no exception";
  } catch (const sycl::exception &error) {
    EXPECT_EQ(error.code(), errc::invalid);
  }
}

} // namespace
