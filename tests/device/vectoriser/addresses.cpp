// Addresses whose stride the vectoriser guesses, on inputs where the guess holds and where it
// fails.

#include "support.hpp"

#include <numeric>

namespace scythe::test {
namespace {

constexpr int count = 256;
constexpr int reach = 1024;

/// `index` gives an element from -reach up to reach, for an id and a parameter.
template <typename Index>
void expect_loads(DeviceTest &test, std::initializer_list<int> parameters, Index index) {
  int *table = test.shared<int>(2 * reach) + reach;
  std::iota(table - reach, table + reach, -reach);
  for (const int parameter : parameters) {
    int *results = test.shared<int>(count);
    test.queue.parallel_for(sycl::nd_range<1>(count, 64), [=](sycl::nd_item<1> item) {
      // A sub-group operation keeps the kernel from being run one item at a time.
      sycl::group_barrier(item.get_sub_group());
      const int id = item.get_global_id(0);
      results[id] = table[index(id, parameter)];
    });
    std::vector<int> expected(count);
    for (int id = 0; id < count; ++id)
      expected[id] = static_cast<int>(index(id, parameter));
    EXPECT_EQ(test.read(results, count), expected) << "with " << parameter;
  }
}

DEVICE_TEST(Addresses, NarrowIndicesWrap) {
  expect_loads(*this, {0, 5, 120}, [](int id, int shift) {
    return static_cast<std::uint8_t>(id + shift) + static_cast<std::int8_t>(shift - id);
  });
  expect_loads(*this, {0, 5, 120},
               [](int id, int shift) { return +static_cast<std::int8_t>(id + shift); });
  expect_loads(*this, {-7, -64}, [](int id, int shift) {
    const std::uint64_t wrapped = static_cast<unsigned>(id + shift);
    return static_cast<std::int64_t>(wrapped % 1000);
  });
}

DEVICE_TEST(Addresses, ATableMayBeWrittenAfterItsLastRead) {
  expect_loads(*this, {0, 5}, [](int id, int shift) {
    int steps[] = {3, -1, 4, -1, 5, -9, 2, -6, 5, -3, 5, -8};
    const int step = steps[(id + shift) % 12];
    steps[3] = 7;
    return step + steps[1];
  });
}

DEVICE_TEST(Addresses, DoublesLieInRowsOfEight) {
  constexpr int size = 120;
  double *table = shared<double>(8 * size);
  std::iota(table, table + 8 * size, 0.5);
  const auto mirrored_sum = [=](unsigned id) {
    return table[id / 8 * 9 + id % 8] + 3 * table[id % 8 * 66 + id / 8];
  };
  std::vector<double> expected(size);
  for (int id = 0; id < size; ++id)
    expected[id] = mirrored_sum(id);
  for (const int group_size : {40, 12}) {
    double *sums = shared<double>(size);
    queue.parallel_for(sycl::nd_range<1>(size, group_size), [=](sycl::nd_item<1> item) {
      sums[item.get_global_id(0)] = mirrored_sum(item.get_global_id(0));
    });
    EXPECT_EQ(read(sums, size), expected) << "in groups of " << group_size;
  }
}

DEVICE_TEST(Addresses, RowsEndInTheMiddleOfAVector) {
  expect_loads(*this, {1, 3, 32, 50, -50},
               [](int id, int length) { return (id - 60) / length * 3 + (id - 60) % length; });
}

DEVICE_TEST(Addresses, RowsMayLieEndToEnd) {
  // The pitch is the length, but for the odd ones.
  expect_loads(*this, {1, 4, 7, 16, 50, 51}, [](int id, int length) {
    return id / length * (length + length % 2) + id % length;
  });
}

DEVICE_TEST(Addresses, RowsMayFillPiecesOfAVector) {
  expect_loads(*this, {4, 8, 16, 24},
               [](int id, int length) { return id % length - id / length * 9; });
  expect_loads(*this, {4, 8, 16, 24}, [](int id, int length) { return id / length; });
}

DEVICE_TEST(Addresses, BordersClamp) {
  expect_loads(*this, {0, 40, 300},
               [](int id, int last) { return std::min(std::max(id - 3, 0), last); });
}

DEVICE_TEST(Addresses, ButterfliesAreAdjacentOnlyWhenWide) {
  expect_loads(*this, {1, 4, 32, 128},
               [](int id, int span) { return (2 * id - (id & (span - 1))) ^ span; });
}

DEVICE_TEST(Addresses, AnOutputLargerThanTheCacheArrivesWhole) {
  struct Pair {
    std::uint64_t id, square;
  };
  const std::size_t length =
      device.get_info<sycl::info::device::global_mem_cache_size>() / sizeof(Pair) + 1001;
  Pair *pairs = shared<Pair>(length + 1);
  queue.parallel_for(length, [=](sycl::id<1> id) { pairs[id] = {id[0], id[0] * id[0]}; }).wait();
  std::size_t right = 0;
  while (right < length && pairs[right].id == right && pairs[right].square == right * right)
    ++right;
  EXPECT_EQ(right, length);
  EXPECT_EQ(pairs[length].id, 0U);
}

DEVICE_TEST(Addresses, SoDoesOneWhoseRowsStartAnywhereInACacheLine) {
  constexpr int width = 1203;
  const int height =
      device.get_info<sycl::info::device::global_mem_cache_size>() / (width * sizeof(int)) + 99;
  int *cells = shared<int>(std::size_t{1} * width * height, -1);
  int *visits = shared<int>(std::size_t{1} * width * height);
  queue
      .parallel_for(sycl::range<2>(height, width - 2),
                    [=](sycl::id<2> id) {
                      const int index =
                          static_cast<int>(id[0]) * width + static_cast<int>(id[1]) + 1;
                      cells[index] = index + visits[index]++;
                    })
      .wait();
  const auto expected = [](int index) { return (index + 1) % width < 2 ? -1 : index; };
  int right = 0;
  while (right < width * height && cells[right] == expected(right))
    ++right;
  EXPECT_EQ(right, width * height);
}

DEVICE_TEST(Addresses, RecordsKeepTheFieldsThatNoItemWrites) {
  struct Record {
    float x, y, z, w;
  };
  Record *records = shared<Record>(count, {1, 2, 3, 4});
  queue.parallel_for(count - 5, [=](sycl::id<1> id) {
    Record &record = records[id];
    if (id % 7 != 0)
      record = {record.x + id[0], record.z, record.y, record.w};
  });
  const std::vector<Record> results = read(records, count);
  for (int id = 0; id < count; ++id) {
    const auto [x, y, z, w] = results[id];
    const std::array<float, 4> kept{1, 2, 3, 4};
    const std::array<float, 4> changed{1.0F + id, 3, 2, 4};
    EXPECT_EQ((std::array{x, y, z, w}), id % 7 != 0 && id < count - 5 ? changed : kept) << id;
  }
}

DEVICE_TEST(Addresses, RecordsAreWrittenByAnyNumberOfLanes) {
  // Each run of 32 has one writer more than the last.
  constexpr int items = 33 * 32;
  static constexpr auto writes = [](int id) { return id * 7 % 32 < id / 32; };
  int *pairs = shared<int>(2 * items, -1);
  queue.parallel_for(sycl::nd_range<1>(items, 32), [=](sycl::nd_item<1> item) {
    if (const int id = item.get_global_id(0); writes(id))
      reinterpret_cast<sycl::int2 *>(pairs)[id] = {id, 2 * id};
  });
  std::vector<int> expected;
  for (int id = 0; id < items; ++id)
    expected.insert(expected.end(), {writes(id) ? id : -1, writes(id) ? 2 * id : -1});
  EXPECT_EQ(read(pairs, 2 * items), expected);
}

DEVICE_TEST(Addresses, RowsThatTakeTurnsEachRunOnce) {
  for (const sycl::range<3> extent : {sycl::range(1, 700, 37), {3, 21, 2100}, {5, 3, 64}}) {
    int *visits = shared<int>(extent.size());
    queue.parallel_for(extent, [=](sycl::id<3> at) {
      visits[(at[0] * extent[2] + at[2]) * extent[1] + at[1]] += 1;
    });
    EXPECT_EQ(read(visits, extent.size()), std::vector(extent.size(), 1));
  }
}

template <typename T> void add_to(T &sum, T amount) {
  sycl::atomic_ref<T, sycl::memory_order::relaxed, sycl::memory_scope::device>(sum) += amount;
}

DEVICE_TEST(Addresses, AdditionsThatWerePutOffAllArrive) {
  constexpr std::size_t count = 90'000;
  for (const std::size_t bins : {1, 300, 9000}) {
    float *sums = shared<float>(bins);
    queue.parallel_for(count, [=](std::size_t i) { add_to(sums[i * 7 % bins], 2.0F); });
    EXPECT_EQ(read(sums, bins), std::vector(bins, 2.0F * count / bins));
  }
}

} // namespace
} // namespace scythe::test
