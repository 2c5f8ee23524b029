// Each kernel of oneDPL takes seconds to compile, so most of these use its sequential policy.
#include "vectors.hpp"

namespace {
const auto in_sequence = oneapi::dpl::execution::seq;
const auto is_odd = [](int value) { return value % 2 != 0; };
} // namespace

COMPAT_TEST(Vector, Works) { check_vectors(); }

COMPAT_TEST(Vector, ASubscriptComesAfterTheDefaultQueue) {
  dpct::device_vector<int> values(1);
  dpct::get_default_queue().submit([&](sycl::handler &commands) {
    commands.host_task([] { std::this_thread::sleep_for(std::chrono::milliseconds(20)); });
  });
  dpct::get_default_queue().fill(dpct::get_raw_pointer(values.data()), 4, 1);
  EXPECT_EQ(int(values[0]), 4);
}

COMPAT_TEST(Vector, HoldsElementsThatOwnMemory) {
  const auto owned = std::make_shared<int>();
  dpct::device_vector<std::shared_ptr<int>> owners(3, owned);
  owners.insert(owners.begin(), owned);
  owners.erase(owners.begin() + 1, owners.begin() + 3);
  EXPECT_EQ(owned.use_count(), 3);
}

COMPAT_TEST(Pointer, IsAnIteratorAndAPointer) {
  const dpct::device_pointer<int> first = dpct::malloc_device<int>(3);
  dpct::iota(on_device(), first, first + 3, 10, 5);
  const int *raw = first;
  EXPECT_EQ(first[2], 20);
  EXPECT_TRUE(first == raw && first != nullptr && first < first + 1);
  EXPECT_EQ(dpct::device_pointer<void>(first + 1) - dpct::device_pointer<void>(first), 4);
  dpct::device_pointer<int> a = first, b = first + 1;
  swap(a, b);
  EXPECT_EQ(*a, 15);
  dpct::free_device(first);
}

COMPAT_TEST(ByKey, SortIsStable) {
  dpct::device_vector<int> keys{2, 1, 2, 0}, values{0, 1, 2, 3};
  dpct::sort(on_device(), keys.begin(), keys.end(), values.begin());
  EXPECT_EQ(Ints(keys), Ints({0, 1, 2, 2}));
  EXPECT_EQ(Ints(values), Ints({3, 1, 0, 2}));
}

TEST(ByKey, ValuesFollowTheirKeys) {
  int a[] = {1, 3, 3}, a_values[] = {10, 30, 31}, b[] = {2, 3}, b_values[] = {-2, -3};
  int keys[5], values[5];
  const auto result = [&](std::pair<int *, int *> ends) { return Ints(values, ends.second); };
  EXPECT_EQ(result(dpct::merge(in_sequence, a, a + 3, b, b + 2, a_values, b_values, keys, values)),
            Ints({10, -2, 30, 31, -3}));
  EXPECT_EQ(result(dpct::set_intersection(in_sequence, a, a + 3, b, b + 2, a_values, keys, values)),
            Ints({30}));
  EXPECT_EQ(result(dpct::unique_copy(in_sequence, a, a + 3, a_values, keys, values)),
            Ints({10, 30}));
  EXPECT_EQ(dpct::unique_count(in_sequence, a, a + 3), 2);
}

TEST(Stencils, ChooseElements) {
  Ints values{1, 2, 3, 4}, marks{0, 1, 0, 3}, out(4);
  dpct::replace_if(in_sequence, values.begin(), values.end(), marks.begin(), is_odd, 9);
  EXPECT_EQ(values, Ints({1, 9, 3, 9}));
  int passed = 0;
  dpct::partition_flagged(in_sequence, values.begin(), marks.begin(), out.begin(), &passed, 4);
  EXPECT_EQ(out, Ints({9, 9, 3, 1}));
  EXPECT_EQ(passed, 2);
  dpct::gather_if(in_sequence, marks.begin(), marks.end(), marks.begin(), values.begin(),
                  out.begin());
  EXPECT_EQ(out, Ints({9, 9, 3, 9}));
  values.erase(dpct::remove_if(in_sequence, values.begin(), values.end(), marks.begin(), is_odd),
               values.end());
  EXPECT_EQ(values, Ints({1, 3}));
}

TEST(RadixSort, UsesOnlyTheChosenBitsAndSegments) {
  float reals[] = {0.0f, -1.5f, -0.0f, 2}, sorted[4];
  Ints order{0, 1, 2, 3}, out(4);
  dpct::sort_pairs(in_sequence, reals, sorted, order.data(), out.data(), 4, true);
  EXPECT_EQ(out, Ints({3, 0, 2, 1}));

  dpct::sort_keys(in_sequence, order.data(), out.data(), 4, false, 0, 1);
  EXPECT_EQ(out, Ints({0, 2, 1, 3}));
  EXPECT_REFUSED(dpct::sort_keys(in_sequence, order.data(), out.data(), 4, false, 9, 8),
                 "bits from 9 to 8");

  Ints keys{5, -4, 0, 9, 8, 7}, begins{3, 2, 0}, ends{6, 2, 2}, parts(6, 100);
  dpct::segmented_sort_keys(in_sequence, keys.data(), parts.data(), 6, 3, begins.data(),
                            ends.data());
  EXPECT_EQ(parts, Ints({-4, 5, 100, 7, 8, 9}));
}

TEST(Reductions, FindPlaces) {
  int values[] = {4, 4, 1, 7, 7, 7}, starts[3], lengths[3], runs = 0;
  dpct::key_value_pair<int, int> best{};
  dpct::reduce_argmax(in_sequence, values, &best, 6);
  EXPECT_EQ(best, dpct::key_value_pair(3, 7));

  dpct::nontrivial_run_length_encode(in_sequence, values, starts, lengths, &runs, 6);
  EXPECT_EQ(Ints(starts, starts + runs), Ints({0, 3}));
  EXPECT_EQ(Ints(lengths, lengths + runs), Ints({2, 3}));
}
