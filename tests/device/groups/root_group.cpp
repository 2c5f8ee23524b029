// The group of a whole launch: its barrier, and how many work-groups can meet there.
#include "support.hpp"

#include <gmock/gmock.h>

namespace {

using namespace sycl;
namespace syclex = sycl::ext::oneapi::experimental;
namespace queries = syclex::info::kernel_queue_specific;
using testing::Each;
using testing::HasSubstr;

template <typename Name> kernel kernel_named(const queue &queue) {
  return get_kernel_bundle<bundle_state::executable>(queue.get_context(), {get_kernel_id<Name>()})
      .template get_kernel<Name>();
}

/// In each round every work-item takes a value from far away, and keeps totals across the barriers
/// in private and in local memory.
struct Rotate {
  static constexpr int rounds = 3;

  void operator()(nd_item<1> it) const {
    const auto root = it.ext_oneapi_get_root_group();
    const std::size_t i = root.get_local_linear_id(), count = root.get_local_linear_range();
    int own = 0;
    totals[it.get_local_id()] = 0;
    for (int round = 0; round < rounds; ++round) {
      values[i] = i + round;
      group_barrier(root);
      const int taken = values[count - 1 - i];
      own += taken;
      totals[it.get_local_id(0) ^ 1] += taken;
      group_barrier(root);
    }
    values[i] = own + totals[it.get_local_id(0) ^ 1];
  }

  int *values;
  local_accessor<int> totals;
};

void rotate(queue &queue, int *values, std::size_t groups, std::size_t size) {
  queue.submit([&](handler &group) {
    group.parallel_for(nd_range<1>(groups * size, size), Rotate{values, {size, group}});
  });
}

DEVICE_TEST(RootGroup, AsManyGroupsAsTheQuerySaysCanMeet) {
  constexpr int size = 40;
  const std::size_t groups =
      kernel_named<Rotate>(queue).ext_oneapi_get_info<queries::max_num_work_groups>(
          queue, range<1>(size), size * sizeof(int));
  ASSERT_GE(groups, device.get_backend() == backend::ext_oneapi_native_cpu ? 1024U
                    : device.get_backend() == backend::ext_oneapi_cuda
                        ? device.get_info<info::device::max_compute_units>()
                        : 1U);
  const int count = groups * size;
  auto *values = shared<int>(count);
  rotate(queue, values, groups, size);
  queue.wait_and_throw();
  for (int i = 0; i < count; ++i)
    ASSERT_EQ(values[i], 6 * (count - i)) << i;

  try {
    rotate(queue, values, groups + 1, size);
    ADD_FAILURE() << "one group more was not refused";
  } catch (const exception &error) {
    EXPECT_EQ(error.code(), errc::nd_range);
    EXPECT_THAT(error.what(), HasSubstr("at most " + std::to_string(groups)));
  }
}

DEVICE_TEST(RootGroup, LaunchesThatOverlapDoNotMeetEachOther) {
  const int groups = 5, size = 64, count = groups * size;
  auto *values = shared<int>(4 * count);
  sycl::queue first(device, property::queue::in_order()), second(device);
  syclex::command_graph graph(second);
  graph.begin_recording(second);
  rotate(second, values, groups, size);
  rotate(second, values + count, groups, size);
  graph.end_recording();
  auto branches = graph.finalize();

  for (int repeat = 0; repeat < 20; ++repeat) {
    second.ext_oneapi_graph(branches);
    rotate(first, values + 2 * count, groups, size);
    rotate(queue, values + 3 * count, groups, size);
  }
  first.wait_and_throw();
  second.wait_and_throw();
  queue.wait_and_throw();
  for (int i = 0; i < 4 * count; ++i)
    ASSERT_EQ(values[i], 6 * (count - i % count)) << i;
}

DEVICE_TEST(RootGroup, AFailureLetsTheOthersThrough) {
  int errors = 0;
  sycl::queue failing(device, [&](const exception_list &list) { errors += list.size(); });
  auto *passed = shared<int>(256);
  failing.parallel_for(nd_range<1>(256, 64), [=](nd_item<1> it) {
    const std::size_t i = it.get_global_id(0);
    if (i < 70)
      throw i;
    group_barrier(it.ext_oneapi_get_root_group());
    passed[i] = 1;
  });
  failing.wait_and_throw();
  EXPECT_EQ(errors, 1);
  EXPECT_EQ(std::count(passed, passed + 256, 1), 256 - 70);
}

DEVICE_TEST(RootGroup, WhatHasReturnedCountsAsArrived) {
  // Work-item i adds 1 in each of its lifetime's rounds. Whole groups go early, leaders among them.
  const auto lifetime = [](int i) { return i / 96 % 3 == 0 ? i / 96 % 4 : i % 96 / 5 % 6; };
  constexpr int rounds = 5;
  const nd_range<2> shape({36, 32}, {3, 32});
  const int count = shape.get_global_range().size();
  auto *sums = shared<int>(rounds);
  auto *last_words = shared<int>(count, -1);
  auto *mistakes = shared<int>(count);
  auto *expected = shared<int>(rounds);
  for (int i = 0; i < count; ++i)
    for (int round = 0; round < lifetime(i); ++round)
      ++expected[round];

  for (int launch = 0; launch < 2; ++launch) {
    std::fill_n(sums, rounds, 0);
    queue.parallel_for(shape, [=](nd_item<2>) {
      const auto root = syclex::this_work_item::get_root_group<2>();
      const int i = root.get_local_linear_id(), other = (i + 100) % count;
      for (int round = 0; round < lifetime(i); ++round) {
        atomic_ref<int, memory_order::relaxed, memory_scope::device>(sums[round]) += 1;
        group_barrier(root);
        mistakes[i] += sums[round] != expected[round];
        mistakes[i] += lifetime(other) <= round && last_words[other] != launch;
      }
      last_words[i] = launch;
    });
    EXPECT_THAT(read(mistakes, count), Each(0));
    EXPECT_EQ(read(sums, rounds), read(expected, rounds));
  }
}

DEVICE_TEST(RootGroup, MixesWithGroupAlgorithms) {
  constexpr int groups = 7, size = 96;
  auto *sums = shared<int>(groups), *totals = shared<int>(groups * size);
  queue.parallel_for(nd_range<1>(groups * size, size), [=](nd_item<1> it) {
    const int own = reduce_over_group(it.get_group(), int(it.get_group(0)), plus<>());
    if (it.get_group().leader())
      sums[it.get_group(0)] = own;
    group_barrier(it.ext_oneapi_get_root_group());
    const int lane = it.get_sub_group().get_local_linear_id();
    totals[it.get_global_id(0)] =
        reduce_over_group(it.get_sub_group(), lane < groups ? sums[lane] : 0, plus<>());
  });
  EXPECT_THAT(read(totals, groups * size), Each(21 * size));
}

DEVICE_TEST(RootGroup, IsTheOnlyGroupOfItsKind) {
  auto *holds = shared<int>(48);
  const auto describe = [=](nd_item<3> it) {
    const auto root = it.ext_oneapi_get_root_group();
    holds[root.get_local_linear_id()] =
        root.get_group_id() == id<3>() && root.get_group_range() == range<3>(1, 1, 1) &&
        root.get_local_id() == it.get_global_id() && root.get_max_local_range() == range(2, 4, 6) &&
        root.leader() == (it.get_global_linear_id() == 0);
  };
  const syclex::properties together{syclex::use_root_sync};
  queue.parallel_for(nd_range<3>({2, 4, 6}, {1, 2, 3}), together, describe);
  EXPECT_THAT(read(holds, 48), Each(1));
  EXPECT_THROW(queue.parallel_for(nd_range<3>({99, 99, 99}, {1, 1, 1}), together, describe),
               exception);
}

DEVICE_TEST(LaunchQueries, DescribeWhatTheQueueWouldAccept) {
  const kernel subject = kernel_named<Rotate>(queue);
  const std::size_t most = subject.ext_oneapi_get_info<queries::max_work_group_size>(queue);
  const std::size_t memory = device.get_info<info::device::local_mem_size>();
  const auto groups = [&](std::size_t size, std::size_t bytes) {
    return subject.ext_oneapi_get_info<queries::max_num_work_groups>(queue, size, bytes);
  };
  EXPECT_GE(groups(most, memory / 2), 1U);
  EXPECT_EQ(groups(most + 1, 0), 0U);
  EXPECT_EQ(groups(32, memory + 1), 0U);
  EXPECT_EQ(groups(32, SIZE_MAX), 0U);
  EXPECT_THROW(groups(0, 0), exception);
  EXPECT_EQ(subject.ext_oneapi_get_info<queries::max_work_item_sizes<1>>(queue)[0], most);
  EXPECT_EQ(subject.ext_oneapi_get_info<queries::max_sub_group_size>(queue, range(64)), 32U);
  EXPECT_EQ(subject.ext_oneapi_get_info<queries::num_sub_groups>(queue, range(5, 13)), 3U);
}

} // namespace
