// Launches at the edges of what a GPU's grids, registers and memories hold.

#include "support.hpp"

#include <algorithm>
#include <array>

namespace {

template <int Dimensions>
void expect_each_visited_once(scythe::test::DeviceTest &test, sycl::range<Dimensions> range) {
  constexpr std::size_t margin = 2048;
  int *visits = test.shared<int>(range.size() + margin);
  test.queue.parallel_for(range,
                          [=](sycl::item<Dimensions> item) { ++visits[item.get_linear_id()]; });
  std::vector<int> expected(range.size(), 1);
  expected.resize(range.size() + margin);
  EXPECT_TRUE(test.read(visits, expected.size()) == expected) << range.size() << " work-items";
}

DEVICE_TEST(GpuLimits, RaggedRanges) {
  for (std::size_t size : {1, 31, 257, 1023, 1025, 300'007})
    expect_each_visited_once(*this, sycl::range(size));
  for (const sycl::range<2> &range :
       {sycl::range(1, 999), sycl::range(999, 1), sycl::range(67, 301)})
    expect_each_visited_once(*this, range);
  expect_each_visited_once(*this, sycl::range(5, 7, 33));
}

DEVICE_TEST(GpuLimits, RangesBeyondOneGrid) {
  if (!device.is_gpu())
    return;
  expect_each_visited_once(*this, sycl::range(5'000'000, 1, 1));
  const auto count_corners = [&](sycl::range<2> range) {
    auto *corners = shared<unsigned>();
    queue.parallel_for(range, [=](sycl::id<2> id) {
      if ((id[0] == 0 || id[0] == range[0] - 1) && (id[1] == 0 || id[1] == range[1] - 1))
        sycl::atomic_ref<unsigned, sycl::memory_order::relaxed, sycl::memory_scope::device>(
            *corners)++;
    });
    return read(corners, 1)[0];
  };
  EXPECT_EQ(count_corners({200'001, 256}), 4U);
  EXPECT_EQ(count_corners({2, (1ULL << 32) + 5}), 4U);
}

template <int Count> unsigned stir(unsigned seed, int rounds) {
  unsigned state[Count];
#pragma unroll
  for (int i = 0; i < Count; ++i)
    state[i] = seed + i;
  for (int round = 0; round < rounds; ++round)
#pragma unroll
    for (int i = 0; i < Count; ++i)
      state[i] = state[i] * state[(i + 37) % Count] + i + 1;
  return state[0];
}

DEVICE_TEST(GpuLimits, AKernelWithManyLiveValuesRunsInTheLargestGroup) {
  const std::size_t size = device.get_info<sycl::info::device::max_work_group_size>();
  auto *out = shared<unsigned>(size, 9);
  queue.parallel_for(sycl::nd_range<1>(size, size), [=](sycl::nd_item<1> item) {
    const std::size_t i = item.get_global_id(0);
    out[i] = stir<96>(i, out[i]);
  });
  EXPECT_EQ(read(out, size).back(), stir<96>(size - 1, 9));
}

DEVICE_TEST(GpuLimits, AllOfLocalMemory) {
  const std::size_t count = device.get_info<sycl::info::device::local_mem_size>() / sizeof(int);
  int *out = shared<int>();
  queue.submit([&](sycl::handler &handler) {
    sycl::local_accessor<int> local(count, handler);
    handler.parallel_for(sycl::nd_range<1>(64, 64), [=](sycl::nd_item<1> item) {
      for (std::size_t i = item.get_local_id(0); i < count; i += 64)
        local[i] = i;
      sycl::group_barrier(item.get_group());
      if (item.get_local_id(0) == 0)
        *out = local[1] + local[count - 1];
    });
  });
  EXPECT_EQ(read(out, 1)[0], static_cast<int>(count));
}

DEVICE_TEST(GpuLimits, ALargeClosure) {
  std::array<int, 3000> table{};
  table[2999] = 8;
  int *out = shared<int>(1, 2999);
  queue.single_task([=] { *out = table[*out]; });
  EXPECT_EQ(read(out, 1)[0], 8);
}

/// Right only if it reads again what it may have written.
void add_twice(sycl::queue &queue, int *to, const int *from, int index) {
  queue.single_task([=] {
    to[0] += from[index];
    to[0] += from[index];
  });
}

DEVICE_TEST(Pointers, MayLeadToTheSameAllocationOrNot) {
  // Allocations of this size can lie end to end.
  constexpr int count = 1 << 19;
  int *a = shared<int>(count, 1);
  int *b = shared<int>(count, 1);
  add_twice(queue, a, b, 0);
  add_twice(queue, a + 1, a, 1);
  for (int *each : {a, b})
    add_twice(queue, each + count - 1, each + count, -1);
  queue.wait_and_throw();
  EXPECT_EQ((std::vector{a[0], a[1], a[count - 1], b[count - 1]}), (std::vector{3, 4, 4, 4}));
}

} // namespace
