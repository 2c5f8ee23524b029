// Barriers and sub-group operations that only some lanes of a warp reach.

#include "support.hpp"

namespace {

constexpr int size = 96;

DEVICE_TEST(Divergence, BarriersAfterSomeHaveWorkedAndReturned) {
  int *out = shared<int>(size);
  queue.submit([&](sycl::handler &handler) {
    sycl::local_accessor<int> local(size, handler);
    handler.parallel_for(sycl::nd_range<1>(size, size), [=](sycl::nd_item<1> item) {
      const int id = item.get_local_id(0);
      if (id % 3 != 0 || id >= 60) {
        out[id] = -1;
        return;
      }
      local[id] = id;
      sycl::group_barrier(item.get_group());
      out[id] = local[57 - id];
    });
  });
  const std::vector<int> found = read(out, size);
  for (int id = 0; id < size; ++id)
    EXPECT_EQ(found[id], id % 3 != 0 || id >= 60 ? -1 : 57 - id) << id;
}

template <typename T> void expect_sums_of_those_present(scythe::test::DeviceTest &test) {
  T *out = test.shared<T>(size);
  test.queue.parallel_for(
      sycl::nd_range<1>(size, size), [=](sycl::nd_item<1> item) [[sycl::reqd_sub_group_size(32)]] {
        const auto count = [&] {
          return sycl::reduce_over_group(item.get_sub_group(), T{1}, sycl::plus<T>());
        };
        const int id = item.get_local_id(0);
        T result = 0;
        if (id % 2 == 0) {
          for (int turn = 0; turn < id % 32 / 8; ++turn)
            result += count();
          result += 100 * count();
        }
        if (id % 4 == 1)
          result += 10'000 * count();
        else
          result += 1'000'000;
        out[id] = result;
        if (id % 32 < 5)
          out[id] += count();
      });
  const std::vector<T> found = test.read(out, size);
  constexpr int in_loop[] = {0, 12, 12 + 8, 12 + 8 + 4};
  for (int id = 0; id < size; ++id)
    EXPECT_EQ(found[id], (id % 2 == 0 ? in_loop[id % 32 / 8] + 1600 : 0) +
                             (id % 4 == 1 ? 80'000 : 1'000'000) + (id % 32 < 5 ? 5 : 0))
        << id;
}

DEVICE_TEST(Divergence, ReductionsInBranchesAndLoops) {
  expect_sums_of_those_present<int>(*this);
  expect_sums_of_those_present<float>(*this);
}

} // namespace
