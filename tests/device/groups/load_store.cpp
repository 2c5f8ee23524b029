// Loads and stores of a block by a whole group.
#include "support.hpp"

#include <numeric>

namespace {

using namespace sycl;
using namespace sycl::ext::oneapi::experimental;

template <typename Iterator, typename T, typename = void> constexpr bool can_load = false;
template <typename Iterator, typename T>
constexpr bool can_load<Iterator, T,
                        decltype(group_load(std::declval<sub_group>(), std::declval<Iterator>(),
                                            std::declval<T &>()))> = true;
static_assert(can_load<const int *, float> && can_load<global_ptr<int>, int4>);
static_assert(!can_load<std::istream_iterator<int>, int> && !can_load<int *, int *>);

DEVICE_TEST(GroupLoadStore, AWorkGroupTurnsBlocksIntoStripesInPlace) {
  constexpr int items = 40, block = 3 * items;
  auto *data = shared<int>(2 * block);
  auto *seen = shared<float>(2 * block);
  std::iota(data, data + 2 * block, 0);
  queue.parallel_for(nd_range<2>({8, 10}, {4, 10}), [=](nd_item<2> it) {
    const group<2> g = it.get_group();
    const std::size_t start = g.get_group_linear_id() * block;
    int own[3];
    group_load(g, data + start, span{own}, properties{contiguous_memory, alignment<16>});
    group_store(g, span{own}, data + start, properties{data_placement_striped, full_group});
    float3 converted;
    group_load(g, data + start, converted, properties{data_placement_striped});
    group_store(g, converted, seen + start, properties{data_placement_blocked});
  });
  queue.wait_and_throw();
  for (int i = 0; i < 2 * block; ++i) {
    EXPECT_EQ(data[i], i / block * block + i % items * 3 + i % block / items) << i;
    EXPECT_EQ(seen[i], i) << i;
  }
}

DEVICE_TEST(GroupLoadStore, APartialSubGroupStripesByItsOwnSize) {
  constexpr int items = 37;
  auto *in = shared<short>(2 * items);
  auto *out = shared<int>(2 * items);
  std::iota(in, in + 2 * items, 0);
  queue.parallel_for(nd_range<1>(items, items), [=](nd_item<1> it) {
    const sub_group g = it.get_sub_group();
    const std::size_t start = g.get_group_linear_id() * g.get_max_local_range()[0];
    int2 pair;
    group_load(g, in + 2 * start, pair, properties{data_placement_striped});
    group_store(g, pair[1] - pair[0], out + start);
    int backwards = 0;
    group_load(g, std::make_reverse_iterator(in + items - start), backwards);
    group_store(g, backwards, out + items + start);
  });
  queue.wait_and_throw();
  for (int i = 0; i < items; ++i) {
    EXPECT_EQ(out[i], i < 32 ? 32 : 5) << i;
    EXPECT_EQ(out[items + i], items - 1 - i) << i;
  }
}

} // namespace
