// The ways in which a work-group shares memory and knows itself.
#include "support.hpp"

namespace {

using namespace sycl;
namespace oneapi = sycl::ext::oneapi;
using oneapi::experimental::work_group_static;

DEVICE_TEST(GroupLocalMemory, EachCallHasItsOwnObject) {
  auto *out = shared<int>(16);
  queue.parallel_for(nd_range<1>(16, 8), [=](nd_item<1> it) {
    const group<1> g = it.get_group();
    const int i = it.get_local_id(0);
    auto &a = *oneapi::group_local_memory_for_overwrite<int[8]>(g);
    auto &b = *oneapi::group_local_memory_for_overwrite<int[8]>(g);
    const auto zeros = oneapi::group_local_memory<int[8]>(g);
    const auto base = oneapi::group_local_memory<int>(g, static_cast<int>(g[0]) * 1000);
    a[i] = i;
    b[i] = 10 * i;
    group_barrier(g);
    out[it.get_global_id()] = a[7 - i] + b[(i + 1) % 8] + (*zeros)[i] + *base;
  });
  queue.wait_and_throw();
  for (int i = 0; i < 16; ++i)
    EXPECT_EQ(out[i], 7 - i % 8 + 10 * ((i + 1) % 8) + i / 8 * 1000) << i;
}

[[gnu::noinline]] int *allocate(const group<1> &g) {
  return *oneapi::group_local_memory_for_overwrite<int[8]>(g);
}

std::pair<int *, int *> allocate_two(const group<1> &g) { return {allocate(g), allocate(g)}; }

DEVICE_TEST(GroupLocalMemory, EachChainOfCallsHasItsOwnObject) {
  auto *out = shared<int>(8);
  queue.parallel_for(nd_range<1>(8, 8), [=](nd_item<1> it) {
    const int i = it.get_local_id(0);
    const auto [a, b] = allocate_two(it.get_group());
    const auto [c, d] = allocate_two(it.get_group());
    a[i] = i, b[i] = 10 * i, c[i] = 100 * i, d[i] = 1000 * i;
    group_barrier(it.get_group());
    out[7 - i] = a[7 - i] + b[7 - i] + c[7 - i] + d[7 - i];
  });
  EXPECT_EQ(read(out, 8), (std::vector{0, 1111, 2222, 3333, 4444, 5555, 6666, 7777}));
}

work_group_static<int> at_namespace_scope;

[[gnu::noinline]] int neighbours_id() {
  static work_group_static<int[8]> ids;
  const nd_item<1> it = oneapi::this_work_item::get_nd_item<1>();
  ids[it.get_local_id(0)] = it.get_global_id(0);
  it.barrier();
  return ids[it.get_local_id(0) ^ 1];
}

DEVICE_TEST(WorkGroupStatic, IsSharedWhereverItIsDeclared) {
  auto *out = shared<int>(16);
  queue.parallel_for(nd_range<1>(16, 8), [=](nd_item<1> it) {
    const work_group_static<int> in_block;
    if (it.get_group().leader()) {
      at_namespace_scope = it.get_group(0) * 100;
      in_block = 1000;
    }
    const int neighbour = neighbours_id();
    out[it.get_global_id()] = neighbour + at_namespace_scope + in_block;
  });
  queue.wait_and_throw();
  for (int i = 0; i < 16; ++i)
    EXPECT_EQ(out[i], (i ^ 1) + i / 8 * 100 + 1000) << i;
}

DEVICE_TEST(AsyncWorkGroupCopy, StridesOnTheGlobalSide) {
  auto *in = shared<int>(20);
  auto *out = shared<int>(30);
  std::iota(in, in + 20, 1);
  queue.submit([&](handler &commands) {
    const local_accessor<int> tile(10, commands);
    commands.parallel_for(nd_range<1>(4, 4), [=](nd_item<1> it) {
      const local_ptr<int> local = tile;
      it.wait_for(it.async_work_group_copy(local, global_ptr<int>(in), 10, 2));
      it.async_work_group_copy(global_ptr<int>(out), local, 10, 3).wait();
    });
  });
  queue.wait_and_throw();
  for (int i = 0; i < 30; ++i)
    EXPECT_EQ(out[i], i % 3 == 0 ? i / 3 * 2 + 1 : 0) << i;
}

DEVICE_TEST(Hierarchical, SharesGroupVariablesAndKeepsPrivateOnes) {
  auto *out = shared<int>(24);
  queue.submit([&](handler &commands) {
    commands.parallel_for_work_group(range(2, 2), range(2, 3), [=](group<2> g) {
      int ids[6];
      int visits = 0;
      private_memory<int, 2> own(g);
      g.parallel_for_work_item([&](h_item<2> it) {
        own(it) = it.get_global().get_linear_id();
        ids[it.get_local().get_linear_id()] = own(it);
      });
      g.parallel_for_work_item(range(5, 5), [&](h_item<2> it) {
        if (it.get_logical_local_id() == id(4, 4) && it.get_physical_local_id() == id(0, 1))
          visits = 100;
      });
      g.parallel_for_work_item([&](h_item<2> it) { out[own(it)] = ids[5] + visits; });
    });
  });
  queue.wait_and_throw();
  for (int i = 0; i < 24; ++i)
    EXPECT_EQ(out[i], 100 + (i / 6 | 1) * 6 + i % 6 / 3 * 3 + 2) << i;
}

DEVICE_TEST(Hierarchical, RunsCodeAtGroupScopeOnce) {
  constexpr int groups = 5;
  constexpr int size = 128;
  auto *tickets = shared<int>(groups + 1);
  auto *sums = shared<int>(groups, 7);
  queue.submit([&](handler &commands) {
    const local_accessor<int> partial(size, commands);
    commands.parallel_for_work_group(range(groups), range(size), [=](group<1> g) {
      const int ticket =
          atomic_ref<int, memory_order::relaxed, memory_scope::device>(tickets[groups])++;
      tickets[ticket] += 1;
      g.parallel_for_work_item([&](h_item<1> it) { partial[it.get_local_id()] = 0; });
      g.parallel_for_work_item(range(1000), [&](h_item<1> it) {
        partial[it.get_physical_local_id()] += it.get_logical_local_id(0) + ticket;
      });
      for (int half = size / 2; half > 0; half /= 2)
        g.parallel_for_work_item(range(half), [&](h_item<1> it) {
          partial[it.get_local_id()] += partial[it.get_local_id(0) + half];
        });
      sums[ticket] += partial[0];
    });
  });
  EXPECT_EQ(read(tickets, groups + 1), (std::vector{1, 1, 1, 1, 1, groups}));
  for (int i = 0; i < groups; ++i)
    EXPECT_EQ(sums[i], 7 + 499'500 + 1000 * i) << i;
}

DEVICE_TEST(SubGroupMask, HoldsTheVotes) {
  auto *masks = shared<oneapi::sub_group_mask>(20);
  queue.parallel_for(nd_range<1>(20, 20), [=](nd_item<1> it) {
    masks[it.get_global_id()] =
        oneapi::group_ballot(it.get_sub_group(), it.get_local_id() % 4 == 1);
  });
  queue.wait_and_throw();

  oneapi::sub_group_mask mask = masks[7];
  unsigned bits = 0;
  mask.extract_bits(bits);
  EXPECT_EQ(bits, 0x22222U);
  EXPECT_TRUE(mask.count() == 5 && mask.find_low() == 1 && mask.find_high() == 17);
  EXPECT_TRUE((mask | ~mask).all() && (mask & mask << 1).none());

  mask.reset_low();
  mask[0].flip();
  mask.insert_bits(std::uint8_t{0xff}, 12);
  marray<std::uint8_t, 3> bytes;
  mask.extract_bits(bytes);
  EXPECT_TRUE(bytes[0] == 0x21 && bytes[1] == 0xf2 && bytes[2] == 0x0f);
}

} // namespace
