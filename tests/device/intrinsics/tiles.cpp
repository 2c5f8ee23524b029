// CUB's operations on a work-group's tile.

#include "errors.hpp"
#include "support.hpp"

#include <dpct/dpl_extras/dpcpp_extensions.h>
#include <syclcompat/group_utils.hpp>

#include <gmock/gmock.h>

#include <map>
#include <numeric>

namespace {

namespace cub = dpct::group;

constexpr int items = 40, each = 4, tile = items * each;
const sycl::nd_range<3> one_group({2, 4, 5}, {2, 4, 5});

/// Runs `body(item, memory)` in one group. The memory is as badly aligned as it can be.
template <typename Body> void run_group(sycl::queue &queue, std::size_t bytes, Body body) {
  queue.submit([&](sycl::handler &handler) {
    sycl::local_accessor<std::uint8_t> memory(bytes + 1, handler);
    handler.parallel_for(one_group, [=](sycl::nd_item<3> item) { body(item, &memory[1]); });
  });
}

std::vector<int> tabulate(int count, const std::function<int(int)> &value_at) {
  std::vector<int> values(count);
  for (int i = 0; i < count; ++i)
    values[i] = value_at(i);
  return values;
}

template <typename T, typename KeyOf> std::vector<T> stably_sorted(const T *values, KeyOf key_of) {
  std::multimap<T, T> by_key;
  for (int i = 0; i < tile; ++i)
    by_key.emplace(key_of(values[i]), values[i]);
  std::vector<T> sorted;
  sorted.reserve(tile);
  for (const auto &entry : by_key)
    sorted.push_back(entry.second);
  return sorted;
}

template <typename T, int RadixBits> struct Sort {
  using Sorter = syclcompat::group::group_radix_sort<T, each, RadixBits>;

  void operator()(sycl::nd_item<3> item, std::uint8_t *memory) const {
    T own[each];
    cub::load_direct_blocked(item, keys, own);
    Sorter(memory).sort(item, own, begin_bit, end_bit);
    cub::store_direct_blocked(item, keys, own);
    Sorter(memory).sort_descending_blocked_to_striped(item, own);
    cub::store_direct_striped(item, keys + tile, own);
  }

  void submit(sycl::queue &queue) const {
    run_group(queue, Sorter::get_local_memory_size(items), *this);
  }

  T *keys;
  int begin_bit = 0;
  int end_bit = 8 * sizeof(T);
};

/// x -> scale * x + offset. Composing two is not commutative.
struct Affine {
  unsigned scale, offset;
  bool operator==(const Affine &other) const {
    return scale == other.scale && offset == other.offset;
  }
};
constexpr auto compose = [](Affine f, Affine g) {
  return Affine{f.scale * g.scale, f.offset * g.scale + g.offset};
};

} // namespace

DEVICE_TEST(Tiles, LoadRearrangeAndStore) {
  constexpr int valid = tile - 7;
  int *in = shared<int>(tile), *out = shared<int>(5 * tile, -1);
  std::iota(in, in + tile, 0);
  using Exchange = cub::exchange<int, each>;
  using Shuffle = cub::group_shuffle<int, 5, 4, 2>;
  run_group(queue, Exchange::get_local_memory_size(items), [=](auto item, std::uint8_t *memory) {
    int own[each], ranks[each];
    cub::group_load<int, each, cub::group_load_algorithm::striped>(memory).load(item, in, own,
                                                                                valid, 999);
    Exchange(memory).striped_to_blocked(item, own);
    cub::group_store<int, each>(memory).store(item, out, own);

    cub::load_direct_sub_group_striped(item, in, own);
    Exchange(memory).sub_group_striped_to_blocked(item, own);
    for (int i = 0; i < each; ++i)
      ranks[i] = tile - 1 - own[i];
    Exchange(memory).scatter_to_striped(item, own, ranks);
    cub::store_direct_striped(item, out + tile, own, valid);

    int last = 0;
    cub::load_blocked<each>(item, in, own);
    Shuffle(memory).shuffle_right(item, own, own, last);
    cub::store_direct_blocked(item, out + 2 * tile, own);
    Shuffle(memory).shuffle_left(item, own, own);
    cub::store_direct_blocked(item, out + 3 * tile, own);

    const int id = item.get_local_linear_id();
    Shuffle(memory).select(item, id, out[4 * tile + id], -3);
    Shuffle(memory).select2(item, id + last, out[4 * tile + items + id], 3);
  });
  EXPECT_EQ(read(out, tile), tabulate(tile, [](int i) { return i < valid ? i : 999; }));
  EXPECT_EQ(read(out + tile, tile),
            tabulate(tile, [](int i) { return i < valid ? tile - 1 - i : -1; }));
  EXPECT_EQ(read(out + 2 * tile, tile), tabulate(tile, [](int i) { return std::max(i - 1, 0); }));
  EXPECT_EQ(read(out + 3 * tile, tile),
            tabulate(tile, [](int i) { return std::min(i, tile - 2); }));
  EXPECT_EQ(read(out + 4 * tile, items),
            tabulate(items, [](int i) { return std::max(i - 3, -1); }));
  EXPECT_EQ(read(out + 4 * tile + items, items),
            tabulate(items, [](int i) { return (i + 3) % items + tile - 1; }));
}

DEVICE_TEST(Tiles, SortByARangeOfBits) {
  auto *keys = shared<std::int64_t>(2 * tile);
  for (std::uint64_t i = 0; i < tile; ++i)
    keys[i] = static_cast<std::int64_t>(i * i * 0x9e3779b97f4a7c15);
  auto expected = stably_sorted(keys, [](std::int64_t key) { return key >> 30 & 31; });
  Sort<std::int64_t, 3>{keys, 30, 35}.submit(queue);
  EXPECT_EQ(read(keys, tile), expected);
  std::sort(expected.rbegin(), expected.rend());
  EXPECT_EQ(read(keys + tile, tile), expected);

  const auto past_the_end = [&](sycl::queue &own) {
    Sort<std::int64_t, 3>{keys, 0, 65}.submit(own);
  };
  EXPECT_THAT(scythe::test::error_of(device, past_the_end), testing::HasSubstr("end_bit"));
}

DEVICE_TEST(Tiles, SortFloatsAndKeepZerosInOrder) {
  float *keys = shared<float>(2 * tile);
  const float samples[] = {0.0F, 2.5F, -0.0F, -INFINITY, -1.0F, 0.0F, 1e-30F};
  for (int i = 0; i < tile; ++i)
    keys[i] = samples[i % 7] * static_cast<float>(1 + i % 3);
  const auto expected = stably_sorted(keys, [](float key) { return key; });
  Sort<float, 4>{keys}.submit(queue);
  EXPECT_EQ(read(keys, tile), expected);
  for (int i = 0; i < tile; ++i)
    EXPECT_EQ(std::signbit(keys[i]), std::signbit(expected[i])) << i;
}

DEVICE_TEST(Tiles, ScanInOrder) {
  constexpr Affine start{5, 7};
  auto *in = shared<Affine>(tile), *out = shared<Affine>(2 * tile + 3 * items);
  int *sums = shared<int>(2 * items);
  for (unsigned i = 0; i < tile; ++i)
    in[i] = {2 * i + 1, i};
  run_group(queue, 0, [=](auto item, std::uint8_t *) {
    const int id = item.get_local_linear_id();
    Affine own[each], scanned[each];
    cub::load_direct_blocked(item, in, own);
    cub::inclusive_scan(item, own, scanned, compose);
    cub::store_direct_blocked(item, out, scanned);
    cub::exclusive_scan(item, own, own, start, compose);
    cub::store_direct_blocked(item, out + tile, own);

    Affine *rest = out + 2 * tile + id;
    const auto prefix_of = [&](Affine) { return id == 0 ? start : Affine{}; };
    rest[0] = cub::exclusive_scan(item, in[id], compose, prefix_of);
    rest[items] = cub::inclusive_scan(item, in[id], compose, rest[2 * items]);

    int pair[] = {id, 1};
    sums[id] = cub::reduce(item, pair, sycl::plus<>());
    sums[items + id] = cub::reduce_over_partial_group(item, 2, 3, sycl::plus<int>());
  });
  std::vector<Affine> inclusive(tile), exclusive(tile);
  std::inclusive_scan(in, in + tile, inclusive.begin(), compose);
  std::exclusive_scan(in, in + tile, exclusive.begin(), start, compose);
  EXPECT_EQ(read(out, tile), inclusive);
  EXPECT_EQ(read(out + tile, tile), exclusive);
  EXPECT_EQ(read(out + 2 * tile, items), read(exclusive.data(), items));
  EXPECT_EQ(read(out + 2 * tile + items, items), read(inclusive.data(), items));
  EXPECT_THAT(read(out + 2 * tile + 2 * items, items), testing::Each(inclusive[items - 1]));
  EXPECT_THAT(read(sums, items), testing::Each(items * (items + 1) / 2));
  EXPECT_THAT(read(sums + items, items), testing::Each(6));
}

DEVICE_TEST(Tiles, ReduceSegments) {
  int *values = shared<int>(100, 1), *offsets = shared<int>(4), *sums = shared<int>(3);
  std::copy_n(std::data({0, 3, 3, 100}), 4, offsets);
  for (const int segments : {0, 3})
    dpct::device::segmented_reduce<16>(queue, values, sums, segments, offsets, offsets + 1,
                                       sycl::plus<>(), 10);
  EXPECT_THAT(read(sums, 3), testing::ElementsAre(13, 10, 107));
}
