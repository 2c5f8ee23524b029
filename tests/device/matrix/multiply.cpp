// Products of joint matrices, for each kind of element and some awkward shapes.
#include "support.hpp"

#include <gmock/gmock.h>

namespace {

using namespace sycl;
using namespace sycl::ext::oneapi::experimental::matrix;
using sycl::ext::oneapi::bfloat16;
using sycl::ext::oneapi::experimental::architecture;
using testing::Contains;
using testing::HasSubstr;

template <typename T>
using Stored = std::conditional_t<std::is_same_v<T, precision::tf32>, float, T>;

template <typename T> std::size_t index_in(layout order, int row, int column, int stride) {
  constexpr int packing = sizeof(T) < 4 ? 4 / sizeof(T) : 1;
  if (order == layout::ext_intel_packed)
    return row / packing * stride + column * packing + row % packing;
  return order == layout::row_major ? row * stride + column : column * stride + row;
}

/// Small enough that every sum is exact in every type.
template <typename T> int value_at(int row, int column, int seed) {
  const int value = (row * 7 + column * 3 + row * column + seed) % 7;
  return std::is_unsigned_v<T> ? value + (sizeof(T) == 1 ? 200 : 0) : value - 3;
}

/// Two sub-groups each add two products to their own tile of C.
template <typename Ta, typename Tb, typename Tc, typename Td, int M, int N, int K,
          layout LayoutA = layout::row_major, layout LayoutB = layout::row_major, int Width = 32>
struct Multiply {
  [[sycl::reqd_sub_group_size(Width)]] void operator()(nd_item<1> it) const {
    const sub_group g = it.get_sub_group();
    const int top = g.get_group_linear_id() * M;
    joint_matrix<sub_group, Ta, use::a, M, K, LayoutA> left;
    joint_matrix<sub_group, Tb, use::b, K, N, LayoutB> right;
    joint_matrix<sub_group, Tc, use::accumulator, M, N> start;
    joint_matrix<sub_group, Td, use::accumulator, M, N> sum;
    const auto load_factors = [&](int k) {
      joint_matrix_load(g, left, global_ptr<Stored<Ta>>(a) + index_in<Ta>(LayoutA, top, k, stride),
                        stride);
      joint_matrix_load(g, right, global_ptr<Stored<Tb>>(b) + index_in<Tb>(LayoutB, k, 0, stride),
                        stride);
    };
    joint_matrix_load(g, start, global_ptr<Tc>(c) + top, stride, layout::col_major);
    load_factors(0);
    joint_matrix_mad(g, sum, left, right, start);
    load_factors(K);
    joint_matrix_mad(g, sum, left, right, sum);
    joint_matrix_store(g, sum, global_ptr<Td>(d) + top * stride, stride, layout::row_major);
  }

  /// With an odd stride, no two neighbouring lines are aligned alike.
  static void check(scythe::test::DeviceTest &test) {
    for (const int stride : {256, 257}) {
      const std::size_t size = 128 * stride;
      const Multiply kernel{test.shared<Stored<Ta>>(size, 9), test.shared<Stored<Tb>>(size, 9),
                            test.shared<Tc>(size), test.shared<Td>(size, 77), stride};
      std::vector<Td> expected(size, 77);
      for (int row = 0; row < 2 * M; ++row)
        for (int column = 0; column < N; ++column) {
          int sum = value_at<Tc>(row, column, 0);
          kernel.c[column * stride + row] = sum;
          for (int k = 0; k < 2 * K; ++k) {
            kernel.a[index_in<Ta>(LayoutA, row, k, stride)] = value_at<Ta>(row, k, 1);
            kernel.b[index_in<Tb>(LayoutB, k, column, stride)] = value_at<Tb>(k, column, 2);
            sum += value_at<Ta>(row, k, 1) * value_at<Tb>(k, column, 2);
          }
          expected[row * stride + column] = sum;
        }
      test.queue.parallel_for(nd_range<1>(2 * Width, 2 * Width), kernel);
      EXPECT_TRUE(test.read(kernel.d, size) == expected) << __PRETTY_FUNCTION__ << stride;
    }
  }

  Stored<Ta> *a;
  Stored<Tb> *b;
  Tc *c;
  Td *d;
  int stride;
};

using Halves = Multiply<half, half, float, float, 16, 16, 16>;
constexpr layout by_row = layout::row_major, by_column = layout::col_major;
constexpr layout packed = layout::ext_intel_packed;

DEVICE_TEST(JointMatrix, MultipliesTheShapesOfTensorCores) {
  Halves::check(*this);
  Multiply<half, half, float, half, 8, 32, 16, by_column, by_column>::check(*this);
  Multiply<bfloat16, bfloat16, float, float, 32, 8, 16, by_row, packed>::check(*this);
  Multiply<precision::tf32, precision::tf32, float, float, 16, 16, 8>::check(*this);
  Multiply<std::int8_t, std::uint8_t, int, int, 16, 16, 16, by_row, packed>::check(*this);
  Multiply<double, double, double, double, 8, 8, 4>::check(*this);
}

DEVICE_TEST(JointMatrix, MultipliesOtherShapesAndTypes) {
  Multiply<std::uint8_t, std::int8_t, int, int, 7, 9, 36, by_row, by_column>::check(*this);
  Multiply<half, float, float, float, 19, 35, 5>::check(*this);
  Multiply<short, short, int, double, 1, 3, 9>::check(*this);
}

DEVICE_TEST(JointMatrix, MultipliesInNarrowSubGroups) {
  if (!device.is_cpu())
    return;
  Multiply<bfloat16, bfloat16, float, float, 16, 16, 32, by_row, packed, 16>::check(*this);
  Multiply<std::int8_t, std::int8_t, int, int, 8, 20, 12, by_row, by_row, 8>::check(*this);
}

DEVICE_TEST(JointMatrix, RefusesAPartialSubGroup) {
  try {
    queue.parallel_for(nd_range<1>(48, 48), Halves{});
    ADD_FAILURE() << "the launch was not refused";
  } catch (const exception &error) {
    EXPECT_EQ(error.code(), errc::nd_range);
    EXPECT_THAT(error.what(), HasSubstr("48 is not a multiple of sub-group size 32"));
  }
}

DEVICE_TEST(JointMatrix, ListsItsCombinations) {
  EXPECT_TRUE(device.has(aspect::ext_intel_matrix));
  const auto all =
      device.get_info<sycl::ext::oneapi::experimental::info::device::matrix_combinations>();
  const auto is = [](std::size_t m, std::size_t k, matrix_type factors, matrix_type sums) {
    return testing::Truly([=](const combination &c) {
      return c.msize == m && c.ksize == k && c.btype == factors && c.dtype == sums;
    });
  };
  EXPECT_THAT(all, Contains(is(16, 16, matrix_type::fp16, matrix_type::fp16)));
  EXPECT_THAT(all, Contains(is(32, 16, matrix_type::uint8, matrix_type::sint32)));
  EXPECT_THAT(all, Contains(is(8, 4, matrix_type::fp64, matrix_type::fp64)));
  for (const combination &c : all)
    EXPECT_NE(c.msize == 0, c.max_msize == 0);
}

static_assert(matrix_params<architecture::intel_cpu_spr, std::int8_t, std::uint8_t, int>::K == 64);
static_assert(matrix_params<architecture::intel_gpu_pvc, half, half, float, float, 3, 16, 16>::M ==
              3);
static_assert(std::is_same_v<matrix_params<architecture::nvidia_gpu_sm_80, double, double,
                                           double>::joint_matrix_a<sub_group, layout::row_major>,
                             joint_matrix<sub_group, double, use::a, 8, 4, layout::row_major>>);

} // namespace
