// Positions, pointers, spans and identities. The compiler checks nearly all of it.
#include "support.hpp"

namespace {

using namespace sycl;

static_assert(id(1, 2) * 3 + range(1, 1) == id(4, 7) && (id(1, 5) < 3) == id(1, 0));
static_assert(range(2, 3, 4).size() == 24 && 12 / range(3, 4) == range(4, 3));
static_assert(id(3) == 3 && id(3) + 1 != 3 && "abcd"[id(2)] == 'c');
static_assert(!std::is_convertible_v<id<2>, std::size_t> && std::is_convertible_v<item<1>, int>);
static_assert(nd_range(range(8, 6), range(4, 2)).get_group_range() == range(2, 3));
static_assert(!std::is_default_constructible_v<nd_item<1>>);
static_assert(is_group_v<group<2>> && is_group_v<sub_group> && !is_group_v<nd_item<1>>);

static_assert(std::is_convertible_v<int *, global_ptr<int>>);
static_assert(!std::is_convertible_v<int *, raw_global_ptr<int>>);
static_assert(std::is_convertible_v<raw_global_ptr<int>, decorated_generic_ptr<const int>>);
static_assert(std::is_convertible_v<raw_local_ptr<int>, raw_local_ptr<void>>);
static_assert(!std::is_convertible_v<raw_local_ptr<const int>, raw_local_ptr<int>>);
static_assert(!std::is_convertible_v<raw_generic_ptr<int>, raw_local_ptr<int>>);
static_assert(std::is_constructible_v<raw_local_ptr<int>, raw_generic_ptr<int>>);
static_assert(std::is_constructible_v<raw_local_ptr<int>, raw_local_ptr<void>>);

constexpr int numbers[] = {1, 2, 3, 4};
constexpr raw_global_ptr<const int> first(numbers);
static_assert(*(first + 2) == 3 && (first + 3) - first == 3 && first[1] == 2);
static_assert(first < first + 1 && first != nullptr && first == numbers);

static_assert(decltype(span(numbers))::extent == 4 && span(numbers).last<2>().front() == 3);
static_assert(decltype(span(numbers).subspan<1>())::extent == 3);
static_assert(span(numbers + 1, 2).back() == 3 && span(numbers).subspan(4).empty());
static_assert(std::is_convertible_v<std::vector<int> &, span<const int>>);
static_assert(!std::is_convertible_v<span<int>, span<int, 2>>);
static_assert(!std::is_constructible_v<span<int>, const std::vector<int> &>);

static_assert(known_identity_v<multiplies<>, half> == 1 && known_identity_v<logical_and<>, bool>);
static_assert(known_identity_v<bit_and<unsigned>, unsigned> == ~0U);
static_assert(known_identity_v<minimum<>, int> == INT_MAX);
static_assert(known_identity_v<maximum<float>, float> == -INFINITY);
static_assert(!has_known_identity_v<bit_or<>, float> && !has_known_identity_v<std::minus<>, int>);

DEVICE_TEST(NdItem, KnowsItsPlaceInThreeDimensions) {
  const range global(4, 6, 10), local(2, 3, 5);
  struct Place {
    id<3> global, local, group;
    std::size_t local_linear, group_linear;
  };
  auto *places = shared<Place>(global.size());
  queue.parallel_for(nd_range(global, local), [=](nd_item<3> it) {
    places[it.get_global_linear_id()] = {it.get_global_id(), it.get_local_id(),
                                         it.get_group().get_group_id(), it.get_local_linear_id(),
                                         it.get_group_linear_id()};
  });
  queue.wait_and_throw();

  for (std::size_t i = 0; i < global.size(); ++i) {
    const Place &place = places[i];
    ASSERT_TRUE(place.global == id(i / 60, i / 10 % 6, i % 10)) << i;
    ASSERT_TRUE(place.local == place.global % local && place.group == place.global / local) << i;
    ASSERT_EQ(place.local_linear, place.local[0] * 15 + place.local[1] * 5 + place.local[2]);
    ASSERT_EQ(place.group_linear, place.group[0] * 4 + place.group[1] * 2 + place.group[2]);
  }
}

DEVICE_TEST(Group, IsAValueThatOutlivesItsKernel) {
  auto *groups = shared<std::optional<group<1>>>(2);
  queue.parallel_for(nd_range<1>(6, 3), [=](nd_item<1> it) {
    if (it.get_group().leader())
      groups[it.get_group(0)] = it.get_group();
  });
  queue.wait_and_throw();
  EXPECT_TRUE(groups[0] != groups[1] && groups[1]->get_group_id() == 1);
  EXPECT_TRUE(groups[1]->get_local_range() == range(3) && groups[1]->get_group_range() == range(2));
}

} // namespace
