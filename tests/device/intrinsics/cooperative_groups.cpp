#include "compat/current.hpp"
#include "errors.hpp"

#include <dpct/util.hpp>
#include <syclcompat/util.hpp>

#include <numeric>

namespace {

namespace groups = dpct::experimental;
using scythe::test::error_of;
using testing::HasSubstr;

using Counter = sycl::atomic_ref<unsigned, groups::barrier_memory_order, sycl::memory_scope::device,
                                 sycl::access::address_space::global_space>;

/// Each item takes the number that its mirror image in the grid wrote, twice over. It keeps many
/// values live meanwhile, so that a GPU must give it fewer registers than it would like.
struct Mirror {
  static constexpr int live_values = 96;

  void operator()(sycl::nd_item<2> item) const {
    const std::size_t id = item.get_global_linear_id();
    const std::size_t mirror = item.get_global_range().size() - 1 - id;
    unsigned held[live_values];
#pragma unroll
    for (int i = 0; i < live_values; ++i)
      held[i] = zeros[i];
    Counter arrivals(*counter);
    unsigned value = id;
    for (int round = 0; round < 2; ++round) {
      numbers[id] = value + 1;
      groups::nd_range_barrier(item, arrivals);
      value = numbers[mirror];
      groups::nd_range_barrier(item, arrivals);
    }
#pragma unroll
    for (int i = 0; i < live_values; ++i)
      value = value * (held[i] + 1) + held[i];
    numbers[id] = value;
  }

  unsigned *numbers;
  unsigned *counter;
  const unsigned *zeros;
};

void expect_barrier_works(scythe::test::DeviceTest &test, std::size_t group_count,
                          std::size_t group_size) {
  SCOPED_TRACE(testing::Message() << group_count << " groups of " << group_size);
  ASSERT_GT(group_count, 0U);
  const std::size_t count = group_count * group_size;
  const Mirror kernel{test.shared<unsigned>(count), test.shared<unsigned>(),
                      test.shared<unsigned>(Mirror::live_values)};
  test.queue.parallel_for(sycl::nd_range<2>({group_count, group_size}, {1, group_size}), kernel);
  std::vector<unsigned> expected(count);
  std::iota(expected.begin(), expected.end(), 2);
  EXPECT_TRUE(test.read(kernel.numbers, count) == expected);
}

} // namespace

COMPAT_TEST(Occupancy, SuggestsGridsThatCanTakeTheBarrier) {
  const std::size_t units = device.get_info<sycl::info::device::max_compute_units>();
  for (const int limit : {0, 1, 100, 256}) {
    int count = 0, size = 0, per_unit = 0;
    ASSERT_EQ(groups::calculate_max_potential_wg(&count, &size, limit), 0);
    EXPECT_EQ(size,
              limit != 0 ? limit : int(device.get_info<sycl::info::device::max_work_group_size>()));
    ASSERT_EQ(groups::calculate_max_active_wg_per_xecore(&per_unit, size), 0);
    EXPECT_EQ(per_unit * units, std::size_t(count));
    expect_barrier_works(*this, count, size);
  }
  expect_barrier_works(
      *this, units * syclcompat::max_active_work_groups_per_cu<Mirror>(sycl::range<1>(8), 0, queue),
      8);
}

COMPAT_TEST(Occupancy, AnswersAtTheLimits) {
  const int memory = device.get_info<sycl::info::device::local_mem_size>();
  const auto answer = [](int size, int local_bytes = 0, bool has_barrier = false) {
    int count = -5;
    const int status =
        groups::calculate_max_active_wg_per_xecore(&count, size, local_bytes, 32, has_barrier);
    return std::pair(status, count);
  };
  EXPECT_EQ(answer(0), std::pair(-1, 0));
  EXPECT_EQ(answer(32, -1), std::pair(-1, 0));
  EXPECT_EQ(answer(1 << 20), std::pair(-1, 1));
  EXPECT_EQ(answer(32, memory), std::pair(0, 1));
  EXPECT_EQ(answer(32, memory + 1), std::pair(0, 0));
  EXPECT_EQ(answer(32, 0, true), answer(32));
  EXPECT_EQ(syclcompat::max_active_work_groups_per_cu<Mirror>({64, 64}, 0), 0U);
}

DEVICE_TEST(GridBarrier, RefusesMoreGroupsThanCanRunAtOnce) {
  EXPECT_THAT(error_of(device,
                       [](sycl::queue &own) {
                         own.parallel_for(sycl::nd_range<2>({1 << 15, 32}, {1, 32}), Mirror{});
                       }),
              HasSubstr("must all run at once"));
}

namespace {

/// Passes a value to the next item of any kind of group.
int pass_round(groups::group_base<1> group, int *slots, int value) {
  const std::size_t id = group.get_local_linear_id();
  slots[id] = value;
  group.barrier();
  value = slots[(id + 1) % group.get_local_linear_range()];
  group.barrier();
  return value;
}

} // namespace

// There are too many work-groups for a root barrier, which this kernel must not seem to have.
DEVICE_TEST(Groups, WaitForTheirOwnMembers) {
  constexpr int size = 22, count = 5000 * size;
  auto *seen = shared<std::array<int, 5>>(count);
  queue.submit([&](sycl::handler &handler) {
    sycl::local_accessor<int> slots(size, handler);
    handler.parallel_for(sycl::nd_range<1>(count, size), [=](sycl::nd_item<1> item) {
      const int id = item.get_local_id(0);
      const groups::logical_group tile(item, item.get_group(), 4);
      int value = pass_round(groups::group(item.get_group(), item), &slots[0], id);
      // Each tile goes round a different number of times.
      for (unsigned turn = 0; turn < tile.get_group_linear_id(); ++turn)
        value = pass_round(groups::group(tile, item), &slots[id / 4 * 4], value);
      seen[item.get_global_id(0)] = {
          value, int(tile.get_local_linear_range()), int(tile.get_group_linear_range()),
          int(groups::logical_group(item).get_local_linear_range()),
          int(groups::group(item.get_sub_group(), item).get_local_linear_id() % 8)};
    });
  });
  queue.wait_and_throw();
  for (int id = 0; id < size; ++id) {
    const int members = id < 20 ? 4 : 2, source = id / 4 * 4 + (id % 4 + id / 4) % members;
    EXPECT_THAT(seen[count - size + id],
                testing::ElementsAre((source + 1) % size, members, 6, size, id % 8));
  }
}

COMPAT_TEST(Groups, IncludeTheWholeGrid) {
  int group_count = 0, size = 0;
  groups::calculate_max_potential_wg(&group_count, &size, 16);
  const int count = group_count * size;
  int *slots = shared<int>(count), *seen = shared<int>(count);
  queue.parallel_for(sycl::nd_range<1>(count, size), [=](sycl::nd_item<1> item) {
    const int id = item.get_global_id(0);
    seen[id] = pass_round(groups::group(item.ext_oneapi_get_root_group(), item), slots, id) - id;
  });
  EXPECT_THAT(read(seen, count - 1), testing::Each(1));
  EXPECT_EQ(seen[count - 1], 1 - count);
}

DEVICE_TEST(Groups, RefuseSizesThatCannotWork) {
  const auto error_for = [&](unsigned size) {
    return error_of(device, [&](sycl::queue &own) {
      own.parallel_for(sycl::nd_range<1>(128, 128), [=](sycl::nd_item<1> item) {
        groups::logical_group(item, item.get_group(), size).barrier();
      });
    });
  };
  EXPECT_THAT(error_for(0), HasSubstr("at least one work-item"));
  EXPECT_THAT(error_for(6), HasSubstr("power of two"));
  EXPECT_THAT(error_for(64), HasSubstr("no larger than the sub-group"));
  EXPECT_EQ(error_for(128), "");
}
