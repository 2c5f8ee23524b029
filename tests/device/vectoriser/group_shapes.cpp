// Launches whose groups are joined, or whose lanes lie along another dimension than the last.

#include "support.hpp"

#include <numeric>

namespace scythe::test {
namespace {

/// No group count is a power of two, and that of the narrowest passes what can be joined at once.
const sycl::range<3> grid(48, 16, 200);
const sycl::range<3> groups[] = {{1, 1, 1},  {1, 16, 1}, {16, 1, 1}, {8, 2, 4},
                                 {3, 8, 10}, {1, 1, 8},  {2, 1, 100}};

int code_of(int z, int y, int x) { return (z * 100 + y) * 1000 + x; }

/// `kernel` adds the code of its position to that element of an array whose dimensions are `pitch`
/// elements apart.
template <typename Kernel>
void expect_each_once(DeviceTest &test, sycl::int3 pitch, Kernel kernel) {
  std::vector<int> expected(grid.size());
  for (int z = 0; z < static_cast<int>(grid[0]); ++z)
    for (int y = 0; y < static_cast<int>(grid[1]); ++y)
      for (int x = 0; x < static_cast<int>(grid[2]); ++x)
        expected[z * pitch[0] + y * pitch[1] + x * pitch[2]] = 1 + code_of(z, y, x);
  for (const sycl::range<3> &group : groups) {
    int *codes = test.shared<int>(grid.size(), 1);
    test.queue.parallel_for(sycl::nd_range<3>(grid, group),
                            [=](sycl::nd_item<3> item) { kernel(item, pitch, codes); });
    EXPECT_EQ(test.read(codes, grid.size()), expected)
        << "in groups of " << group[0] << " x " << group[1] << " x " << group[2];
  }
}

int as_in_cuda(sycl::nd_item<3> item, int dimension) {
  return item.get_group(dimension) * item.get_local_range(dimension) + item.get_local_id(dimension);
}

DEVICE_TEST(GroupShapes, NarrowGroupsCoverTheGrid) {
  expect_each_once(*this, {3200, 200, 1}, [](sycl::nd_item<3> item, sycl::int3 pitch, int *codes) {
    const int z = as_in_cuda(item, 0);
    const int y = as_in_cuda(item, 1);
    const int x = as_in_cuda(item, 2);
    const int row = item.get_group_range(2) * item.get_local_range(2);
    codes[z * pitch[0] + y * row + x] += code_of(z, y, x);
  });
}

DEVICE_TEST(GroupShapes, AnyDimensionMayBeTheAdjacentOne) {
  expect_each_once(*this, {1, 48, 768}, [](sycl::nd_item<3> item, sycl::int3 pitch, int *codes) {
    const sycl::id<3> id = item.get_global_id();
    codes[id[0] + id[1] * pitch[1] + id[2] * pitch[2]] += code_of(id[0], id[1], id[2]);
  });
  expect_each_once(*this, {16, 1, 768}, [](sycl::nd_item<3> item, sycl::int3 pitch, int *codes) {
    const int z = as_in_cuda(item, 0);
    const int y = as_in_cuda(item, 1);
    const int x = as_in_cuda(item, 2);
    codes[z * pitch[0] + y + x * pitch[2]] += code_of(z, y, x);
  });
}

DEVICE_TEST(GroupShapes, AGroupAlgorithmTakesGroupsOneItemWide) {
  const int length = 150;
  const int rows = 2;
  for (const std::size_t width : {1, 2}) {
    int *cells = shared<int>(rows * length);
    int *totals = shared<int>(1);
    const sycl::range<2> group(64, width);
    queue.parallel_for(sycl::nd_range<2>(group, group), [=](sycl::nd_item<2> item) {
      int sum = 0;
      for (int y = item.get_local_id(1); y < rows; y += item.get_local_range(1))
        for (int x = item.get_local_id(0); x < length; x += item.get_local_range(0))
          sum += cells[y * length + x] += y * length + x;
      const int total = sycl::reduce_over_group(item.get_group(), sum, sycl::plus<>());
      if (item.get_local_linear_id() == 0)
        *totals = total;
    });
    std::vector<int> expected(rows * length);
    std::iota(expected.begin(), expected.end(), 0);
    EXPECT_EQ(read(cells, rows * length), expected) << width;
    EXPECT_EQ(read(totals, 1)[0], std::reduce(expected.begin(), expected.end())) << width;
  }
}

DEVICE_TEST(GroupShapes, TurnedGroupsStillMeetAtBarriers) {
  const int height = 32;
  const int width = 6;
  int *cells = shared<int>(height * width);
  queue.submit([&](sycl::handler &handler) {
    const sycl::local_accessor<int> tile(32, handler);
    handler.parallel_for(sycl::nd_range<2>({height, width}, {16, 2}),
                         [=](sycl::nd_item<2> item) [[sycl::reqd_work_group_size(16, 2)]] {
                           const int down = item.get_local_id(0);
                           const int across = item.get_local_id(1);
                           const int place = item.get_global_id(1) * height + item.get_global_id(0);
                           tile[across * 16 + down] = place;
                           sycl::group_barrier(item.get_group());
                           cells[place] += tile[(1 - across) * 16 + down];
                         });
  });
  std::vector<int> expected(height * width);
  for (int place = 0; place < height * width; ++place)
    expected[place] = place ^ height;
  EXPECT_EQ(read(cells, expected.size()), expected);
}

} // namespace
} // namespace scythe::test
