// Each kind of non-uniform group, with the algorithms that walk over memory.
#include "support.hpp"

#include <numeric>

namespace {

using namespace sycl;
using namespace sycl::ext::oneapi::experimental;

template <typename Parent> constexpr bool is_ballot(const ballot_group<Parent> *) { return true; }
static_assert(is_ballot(static_cast<const ballot_group<sub_group> *>(nullptr)));
static_assert(is_group_v<fixed_size_group<8, sub_group>> && is_group_v<opportunistic_group>);
static_assert(is_user_constructed_group_v<tangle_group<sub_group>>);
static_assert(!is_user_constructed_group_v<sub_group> && is_fixed_topology_group_v<root_group<2>>);

constexpr int length = 21;

/// The size of the caller's group, or zero if an algorithm went wrong. `numbers` count from 0.
template <typename Group> int try_algorithms(Group g, const int *numbers, int *scratch) {
  const int size = g.get_local_linear_range(), id = g.get_local_linear_id();
  const int *end = numbers + length;
  int *scanned = group_broadcast(g, scratch);
  joint_exclusive_scan(g, numbers, end, scanned, plus<>());
  group_barrier(g);
  const bool results[] = {scanned[length - 1] == 190,
                          joint_reduce(g, numbers, end, 5, plus<>()) == 215,
                          joint_any_of(g, numbers, end, [](int x) { return x == 20; }),
                          inclusive_scan_over_group(g, 1, plus<>()) == id + 1,
                          reduce_over_group(g, id, maximum<>()) == size - 1,
                          select_from_group(g, id, size - 1 - id) == size - 1 - id};
  return all_of_group(g, std::count(results, std::end(results), false) == 0) ? size : 0;
}

DEVICE_TEST(NonUniformGroups, RunEveryKindOfAlgorithm) {
  if (scythe::test::is_intels_cpu_driver(device))
    GTEST_SKIP() << "it fails on Intel's OpenCL driver for CPUs; see docs/opencl.md";
  auto *numbers = shared<int>(length);
  auto *scratch = shared<int>(4 * 32 * length);
  auto *sizes = shared<int4>(32);
  std::iota(numbers, numbers + length, 0);
  queue.parallel_for(nd_range<1>(32, 32), [=](nd_item<1> it) {
    const sub_group whole = it.get_sub_group();
    const int i = it.get_global_id(0);
    const auto run = [&](int kind, auto g) {
      sizes[i][kind] = try_algorithms(g, numbers, scratch + (4 * i + kind) * length);
    };
    run(0, get_ballot_group(whole, i % 4 == 1));
    run(1, get_fixed_size_group<8>(whole));
    if (i % 3 == 0)
      run(2, get_tangle_group(whole));
    else
      run(3, this_kernel::get_opportunistic_group());
  });
  queue.wait_and_throw();
  for (int i = 0; i < 32; ++i) {
    EXPECT_EQ(sizes[i][0], i % 4 == 1 ? 8 : 24) << i;
    EXPECT_EQ(sizes[i][1], 8) << i;
    if (i % 3 == 0)
      EXPECT_EQ(sizes[i][2], 11) << i;
    else
      EXPECT_GE(sizes[i][3], 1) << i;
  }
}

} // namespace
