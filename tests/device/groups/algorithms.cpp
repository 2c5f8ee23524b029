// Group functions and algorithms.
#include "support.hpp"

#include <map>

namespace {

using namespace sycl;
using scythe::test::DeviceTest;

/// Composing these is associative but not commutative, and no identity is known for it.
struct Affine {
  std::uint16_t scale, shift, count;

  bool operator==(const Affine &other) const {
    return scale == other.scale && shift == other.shift && count == other.count;
  }
};

constexpr auto compose = [](Affine f, Affine g) {
  return Affine{static_cast<std::uint16_t>(1U * f.scale * g.scale),
                static_cast<std::uint16_t>(1U * f.shift * g.scale + g.shift),
                static_cast<std::uint16_t>(f.count + g.count)};
};

constexpr Affine start{3, 7, 0};

int number(std::size_t i) { return static_cast<int>(i * 37 % 101) - 50; }
Affine affine(std::size_t i) {
  return {static_cast<std::uint16_t>(2 * i + 3), static_cast<std::uint16_t>(i), 1};
}

struct Results {
  int sum, inclusive, exclusive, first;
  double2 largest;
  half least;
  bool any, all, none;
  Affine total, up_to, before;
};

/// Calls follow each other with no barrier between, as they may.
template <typename Group> Results run_algorithms(Group g, std::size_t i) {
  Results r;
  r.sum = reduce_over_group(g, number(i), plus<>());
  r.inclusive = inclusive_scan_over_group(g, number(i), plus<>());
  r.exclusive = exclusive_scan_over_group(g, number(i), plus<>());
  r.first = group_broadcast(g, number(i));
  r.largest = reduce_over_group(g, double2(number(i), -number(i)), maximum<>());
  r.least = reduce_over_group(g, half(number(i)), minimum<half>());
  r.any = any_of_group(g, number(i) > 48);
  r.all = all_of_group(g, number(i), [](int x) { return x > -49; });
  r.none = none_of_group(g, i == 3);
  r.total = reduce_over_group(g, affine(i), start, compose);
  r.up_to = inclusive_scan_over_group(g, affine(i), compose, start);
  r.before = exclusive_scan_over_group(g, affine(i), start, compose);
  return r;
}

/// Checks the results of one group, whose work-items have the given global ids.
void check_group(const Results *results, const std::vector<std::size_t> &members) {
  int sum = 0, least = INT_MAX, largest = INT_MIN;
  Affine total = start;
  for (const std::size_t i : members) {
    ASSERT_EQ(results[i].exclusive, sum) << i;
    ASSERT_TRUE(results[i].before == total) << i;
    sum += number(i);
    total = compose(total, affine(i));
    ASSERT_EQ(results[i].inclusive, sum) << i;
    ASSERT_TRUE(results[i].up_to == total) << i;
    least = std::min(least, number(i));
    largest = std::max(largest, number(i));
  }
  for (const std::size_t i : members) {
    const Results &r = results[i];
    ASSERT_EQ(r.sum, sum) << i;
    ASSERT_TRUE(r.total == total) << i;
    ASSERT_EQ(r.first, number(members[0])) << i;
    ASSERT_TRUE(r.largest[0] == largest && r.largest[1] == -least && r.least == least) << i;
    ASSERT_TRUE(r.any == (largest > 48) && r.all == (least > -49)) << i;
    ASSERT_EQ(r.none, std::count(members.begin(), members.end(), 3) == 0) << i;
  }
}

/// Checks each set of ids below `count` for which `group_of` gives the same number, unless that is
/// negative.
template <typename GroupOf>
void check_groups(DeviceTest &test, const Results *results, std::size_t count, GroupOf group_of) {
  test.queue.wait_and_throw();
  std::map<int, std::vector<std::size_t>> groups;
  for (std::size_t i = 0; i < count; ++i)
    groups[group_of(static_cast<int>(i))].push_back(i);
  for (const auto &[key, members] : groups)
    if (key >= 0)
      check_group(results, members);
}

DEVICE_TEST(GroupAlgorithms, WorkGroupsOfAnySize) {
  for (const int size : {1, 20, 64, 150}) {
    SCOPED_TRACE(size);
    auto *results = shared<Results>(2 * size);
    queue.parallel_for(nd_range<1>(2 * size, size), [=](nd_item<1> it) {
      results[it.get_global_id()] = run_algorithms(it.get_group(), it.get_global_id(0));
    });
    check_groups(*this, results, 2 * size, [&](int i) { return i / size; });
  }
}

DEVICE_TEST(GroupAlgorithms, TotalsOfSubGroupsAreCombinedInOrder) {
  // Each sum of these rounds, so another order would give other bits.
  const auto term = [](int sub_group) {
    return 1000.0F * number(sub_group) + 0.37F * (sub_group % 2);
  };
  const int most = device.get_info<info::device::max_work_group_size>();
  auto *terms = shared<float>(32);
  auto *sum = shared<float>();
  auto *least = shared<int>();
  for (int i = 0; i < 32; ++i)
    terms[i] = term(i);
  for (const int size : {7, 33, 256, 257, 530, 1024}) {
    if (size > most)
      continue;
    queue.parallel_for(nd_range<1>(size, size), [=](nd_item<1> it) {
      const int i = it.get_local_id(0);
      const float total = reduce_over_group(it.get_group(), i % 32 ? 0 : terms[i / 32], plus<>());
      const int smallest = reduce_over_group(it.get_group(), 2000 - i, minimum<>());
      if (i == size - 1) {
        *sum = total;
        *least = smallest;
      }
    });
    EXPECT_EQ(read(sum, 1)[0], std::accumulate(terms, terms + (size + 31) / 32, 0.0F)) << size;
    EXPECT_EQ(*least, 2001 - size);
  }
}

DEVICE_TEST(GroupAlgorithms, AReductionLeavesOutWhatHasReturned) {
  auto *out = shared<int>(64);
  queue.parallel_for(nd_range<1>(128, 128), [=](nd_item<1> it) {
    const int i = it.get_local_id(0);
    if (i % 2 == 0)
      out[i / 2] = reduce_over_group(it.get_group(), i, plus<>());
  });
  EXPECT_EQ(read(out, 64), std::vector(64, 63 * 64));
}

DEVICE_TEST(GroupAlgorithms, TheMostSubGroupsThatAWorkGroupCanHave) {
  if (device.get_info<info::device::sub_group_sizes>().front() != 8)
    return;
  auto *out = shared<int>(1024);
  queue.parallel_for(nd_range<1>(1024, 1024), [=](nd_item<1> it) [[sycl::reqd_sub_group_size(8)]] {
    out[it.get_global_id()] = exclusive_scan_over_group(it.get_group(), 1, plus<>()) +
                              reduce_over_group(it.get_group(), 1, plus<>()) +
                              reduce_over_group(it.get_sub_group(), 1, plus<>());
  });
  std::vector<int> expected(1024);
  std::iota(expected.begin(), expected.end(), 1024 + 8);
  EXPECT_EQ(read(out, 1024), expected);
}

DEVICE_TEST(GroupAlgorithms, SubGroupsWithAnyLanesActive) {
  // The last sub-group is partial.
  constexpr int size = 75;
  for (const unsigned active : {0xffffffffU, 0x0000001fU, 0x9a6c30d4U, 0x80000000U}) {
    SCOPED_TRACE(active);
    const auto takes_part = [=](int i) { return (active >> i % 32 & 1) != 0; };
    auto *results = shared<Results>(size);
    auto *sub_groups = shared<int>(size, -1);
    queue.parallel_for(nd_range<1>(size, size), [=](nd_item<1> it) {
      const int i = it.get_global_id(0);
      if (takes_part(i)) {
        results[i] = run_algorithms(it.get_sub_group(), i);
        sub_groups[i] = it.get_sub_group().get_group_linear_id();
      }
    });
    check_groups(*this, results, size, [&](int i) { return sub_groups[i]; });
    for (int i = 0; i < size; ++i)
      EXPECT_EQ(sub_groups[i], takes_part(i) ? i / 32 : -1);
  }
}

DEVICE_TEST(GroupAlgorithms, BallotGroups) {
  auto *results = shared<Results>(64);
  auto *second = shared<int>(64);
  queue.parallel_for(nd_range<1>(64, 64), [=](nd_item<1> it) {
    const int i = it.get_global_id(0);
    const auto g = ext::oneapi::experimental::get_ballot_group(it.get_sub_group(), i % 3 == 0);
    results[i] = run_algorithms(g, i);
    second[i] = select_from_group(g, i, 1);
  });
  check_groups(*this, results, 64, [](int i) { return i / 32 * 2 + (i % 3 == 0 ? 1 : 0); });
  EXPECT_EQ(read(second + 30, 4), (std::vector{3, 2, 34, 36}));
}

DEVICE_TEST(GroupAlgorithms, FixedSizeGroups) {
  auto *out = shared<int4>(32);
  queue.parallel_for(nd_range<1>(32, 32), [=](nd_item<1> it) {
    const int i = it.get_global_id(0);
    const auto g = ext::oneapi::experimental::get_fixed_size_group<4>(it.get_sub_group());
    out[i] = {g.get_group_linear_id(), reduce_over_group(g, i, plus<>()), shift_group_left(g, i),
              group_broadcast(g, i, 2)};
  });
  queue.wait_and_throw();
  for (int i = 0; i < 32; ++i)
    EXPECT_TRUE(all(out[i] == int4(i / 4, i / 4 * 16 + 6, std::min(i + 1, i | 3), i / 4 * 4 + 2)));
}

template <typename Group> auto run_shuffles(Group g, std::size_t i) {
  return std::array{shift_group_left(g, affine(i), 3), shift_group_right(g, affine(i)),
                    permute_group_by_xor(g, affine(i), 5),
                    select_from_group(g, affine(i), i * 7 % 8), group_broadcast(g, affine(i), 6)};
}

DEVICE_TEST(GroupAlgorithms, ShufflesMoveAnyType) {
  using Moved = std::array<Affine, 5>;
  auto *out = shared<Moved>(2 * 64);
  queue.parallel_for(nd_range<1>(64, 64), [=](nd_item<1> it) [[sycl::reqd_sub_group_size(32)]] {
    const std::size_t i = it.get_global_id(0);
    out[i] = run_shuffles(it.get_sub_group(), i);
    out[64 + i] = run_shuffles(it.get_group(), i);
  });
  queue.wait_and_throw();

  for (const std::size_t size : {32, 64}) {
    for (std::size_t i = 0; i < 64; ++i) {
      const std::size_t local = i % size, base = i - local;
      const Moved expected{affine(local + 3 < size ? i + 3 : i), affine(local > 0 ? i - 1 : i),
                           affine(i ^ 5), affine(base + i * 7 % 8), affine(base + 6)};
      EXPECT_TRUE(*out++ == expected) << size << ", " << i;
    }
  }
}

DEVICE_TEST(GroupAlgorithms, ReductionsInALoopDoNotDisturbEachOther) {
  auto *out = shared<int>(96);
  queue.parallel_for(nd_range(range(8, 12), range(8, 12)), [=, rounds = 5](nd_item<2> it) {
    const int i = it.get_local_linear_id();
    int x = 0;
    for (int round = 0; round < rounds; ++round)
      x = reduce_over_group(it.get_group(), x + i, maximum<>());
    out[i] = x + group_broadcast(it.get_group(), i, id(2, 3));
  });
  EXPECT_EQ(read(out, 96), std::vector(96, 5 * 95 + 27));
}

struct JointResults {
  Affine total;
  int sum;
  bool any, all;
};

template <typename Pick> void check_joint_algorithms(DeviceTest &test, int size, Pick pick) {
  for (const int count : {0, 5, 131}) {
    SCOPED_TRACE(count);
    auto *numbers = test.shared<int>(count + 1);
    auto *functions = test.shared<Affine>(count + 1);
    auto *scanned = test.shared<Affine>(count + 1);
    auto *r = test.shared<JointResults>();
    for (int i = 0; i < count; ++i) {
      numbers[i] = number(i);
      functions[i] = affine(i);
    }

    test.queue.parallel_for(nd_range<1>(size, size), [=](nd_item<1> it) {
      const auto g = pick(it);
      const auto counted = [](Affine f, Affine h) {
        return Affine{0, 0, static_cast<std::uint16_t>(f.count + h.count)};
      };
      const JointResults own{
          joint_reduce(g, functions, functions + count, start, counted),
          joint_reduce(g, numbers, numbers + count, plus<>()),
          joint_any_of(g, numbers, numbers + count, [](int x) { return x == 50; }),
          joint_all_of(g, numbers, numbers + count, [](int x) { return x < 50; })};
      joint_inclusive_scan(g, functions, functions + count, scanned, compose);
      joint_exclusive_scan(g, numbers, numbers + count, numbers, 10, plus<>());
      if (g.leader())
        *r = own;
    });
    test.queue.wait_and_throw();

    int sum = 0;
    Affine total{1, 0, 0};
    for (int i = 0; i < count; ++i) {
      ASSERT_EQ(numbers[i], 10 + sum) << i;
      sum += number(i);
      total = compose(total, affine(i));
      ASSERT_TRUE(scanned[i] == total) << i;
    }
    EXPECT_EQ(r->sum, sum);
    EXPECT_EQ(r->total.count, count);
    EXPECT_EQ(r->any, count > 101);
    EXPECT_EQ(r->all, count < 101);
  }
}

DEVICE_TEST(JointAlgorithms, WorkGroup) {
  check_joint_algorithms(*this, 40, [](nd_item<1> it) { return it.get_group(); });
}

DEVICE_TEST(JointAlgorithms, PartialSubGroup) {
  check_joint_algorithms(*this, 7, [](nd_item<1> it) { return it.get_sub_group(); });
}

} // namespace
