// What joint matrices do to their elements besides multiplying them.
#include "support.hpp"

#include <gmock/gmock.h>

#include <numeric>

namespace {

using namespace sycl;
using namespace sycl::ext::oneapi::experimental::matrix;
namespace syclex = sycl::ext::oneapi::experimental;
namespace intel = sycl::ext::intel::experimental::matrix;
using testing::Each;

const nd_range<1> one_sub_group(32, 32);

DEVICE_TEST(JointMatrix, AppliesAFunctionToEachElementOnce) {
  constexpr int rows = 10, columns = 12;
  auto *out = shared<float>(rows * columns);
  auto *visits = shared<int>(1);
  queue.parallel_for(one_sub_group, [=](nd_item<1> it) {
    const sub_group g = it.get_sub_group();
    joint_matrix<sub_group, float, use::accumulator, rows, columns> m;
    joint_matrix<sub_group, int, use::accumulator, rows, columns> places;
    joint_matrix_fill(g, m, 0.25);
    joint_matrix_fill(g, places, 0);
    intel::joint_matrix_apply(g, places, [=](int &x, auto i, auto j) { x = i * columns + j; });
    int count = 0;
    joint_matrix_apply(g, m, [&](float &x) { x *= 4, ++count; });
    const auto own = ext::oneapi::detail::get_wi_data(g, m);
    for (std::size_t index = 0; index < own.length(); ++index)
      own[index] /= 2;
    joint_matrix_apply(g, m, places, [](float &x, int place) { x += place; });
    joint_matrix_store(g, m, global_ptr<float>(out), columns, layout::row_major);
    *visits = reduce_over_group(g, count, plus<>());
  });
  std::vector<float> expected(rows * columns);
  std::iota(expected.begin(), expected.end(), 0.5F);
  EXPECT_EQ(read(out, rows * columns), expected);
  EXPECT_EQ(*visits, rows * columns);
}

template <int Rows, int Columns> void check_copies(scythe::test::DeviceTest &test) {
  constexpr int size = Rows * Columns;
  auto *in = test.shared<float>(size);
  auto *out = test.shared<half>(2 * size);
  std::iota(in, in + size, 0);
  test.queue.parallel_for(one_sub_group, [=](nd_item<1> it) {
    const sub_group g = it.get_sub_group();
    joint_matrix<sub_group, float, use::accumulator, Rows, Columns> sums;
    joint_matrix<sub_group, half, use::b, Rows, Columns, layout::col_major> b;
    joint_matrix<sub_group, half, use::a, Rows, Columns, layout::row_major> a;
    joint_matrix_prefetch<Rows, Columns>(g, in, Columns, layout::row_major,
                                         syclex::properties{syclex::prefetch_hint_L2});
    joint_matrix_load(g, sums, global_ptr<const float>(in), Columns, layout::row_major);
    joint_matrix_copy(g, sums, b);
    joint_matrix_copy(g, b, a);
    intel::joint_matrix_store(g, a, global_ptr<half>(out), Columns);
    intel::joint_matrix_store(g, b, global_ptr<half>(out + size), Rows);
  });
  test.queue.wait_and_throw();
  for (int i = 0; i < size; ++i) {
    ASSERT_EQ(out[i], i);
    ASSERT_EQ(out[size + i % Columns * Rows + i / Columns], i);
  }
}

DEVICE_TEST(JointMatrix, CopiesBetweenUsesAndTypes) {
  check_copies<16, 20>(*this);
  check_copies<4, 3>(*this);
}

DEVICE_TEST(JointMatrix, KeepsWithinTheBoundsOfAnArray) {
  constexpr int height = 13, width = 11, stride = 16;
  auto *array = shared<int>(16 * stride, 1);
  auto *copy = shared<int>(64);
  queue.parallel_for(one_sub_group, [=](nd_item<1> it) {
    const sub_group g = it.get_sub_group();
    joint_matrix<sub_group, int, use::accumulator, 8, 8> m, n;
    const global_ptr<int> start(array);
    intel::joint_matrix_load_checked(g, m, start, stride, layout::row_major, height, width, 8, 4);
    intel::joint_matrix_fill_checked(g, n, 2, height, width, 8, 8);
    joint_matrix_apply(g, m, n, [](int &x, int y) { x += y + 10; });
    joint_matrix_store(g, m, global_ptr<int>(copy), 8, layout::row_major);
    intel::joint_matrix_store_checked(g, m, start, stride, layout::row_major, height, width, 8, 4);
  });
  queue.wait_and_throw();
  for (int i = 0; i < 8; ++i)
    for (int j = 0; j < 8; ++j) {
      const bool is_inside = i < 5 && j < 7;
      EXPECT_EQ(copy[i * 8 + j], 10 + is_inside + (i < 5 && j < 3 ? 2 : 0));
      EXPECT_EQ(array[(8 + i) * stride + 4 + j], is_inside ? copy[i * 8 + j] : 1);
    }
}

DEVICE_TEST(JointMatrix, Tf32KeepsTenBits) {
  EXPECT_EQ(round_to_tf32(1 + 0x1p-11F), 1);
  EXPECT_EQ(round_to_tf32(1 + 0x3p-11F), 1 + 0x1p-9F);
  EXPECT_EQ(round_to_tf32(-1 - 0x1.1p-11F), -1 - 0x1p-10F);
  EXPECT_TRUE(std::isnan(round_to_tf32(bit_cast<float>(0x7fffffff))));

  auto *out = shared<float>(256);
  queue.parallel_for(one_sub_group, [=](nd_item<1> it) {
    const sub_group g = it.get_sub_group();
    joint_matrix<sub_group, precision::tf32, use::a, 16, 8, layout::row_major> a;
    joint_matrix<sub_group, precision::tf32, use::b, 8, 16, layout::row_major> b;
    joint_matrix<sub_group, float, use::accumulator, 16, 16> c;
    joint_matrix_fill(g, a, 1 + 0x7p-12F);
    joint_matrix_fill(g, b, 1);
    joint_matrix_fill(g, c, 0);
    joint_matrix_mad(g, c, a, b, c);
    joint_matrix_store(g, c, global_ptr<float>(out), 16, layout::row_major);
  });
  EXPECT_THAT(read(out, 256), Each(8 + 0x8p-10F));
}

} // namespace
