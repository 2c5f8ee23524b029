// Atomics under contention, and the maths whose last bits CUDA does not fix.

#include "support.hpp"

#include <dpct/atomic.hpp>
#include <dpct/math.hpp>
#include <syclcompat/atomic.hpp>
#include <syclcompat/math.hpp>

#include <gmock/gmock.h>

using sycl::access::address_space;

DEVICE_TEST(Atomics, CountEveryWorkItem) {
  struct Counters {
    unsigned up = 0, down = 0;
    float sum = 0;
    int winners = 0, owner = -1, from_groups = 0;
    sycl::half2 pair{0, 0};
    dpct::atomic<int, sycl::memory_scope::device> count{5};
  };
  Counters *all = shared<Counters>();
  queue.submit([&](sycl::handler &handler) {
    sycl::local_accessor<int> local(1, handler);
    handler.parallel_for(sycl::nd_range<1>(1000, 50), [=](sycl::nd_item<1> item) {
      dpct::atomic_fetch_compare_inc(&all->up, 16);
      syclcompat::atomic_fetch_compare_dec<address_space::global_space>(&all->down, 16);
      dpct::atomic_fetch_add<float, address_space::generic_space>(&all->sum, 2);
      dpct::atomic_fetch_add(&all->pair, sycl::half2{1, -2});
      const sycl::global_ptr<int> owner(&all->owner);
      if (dpct::atomic_compare_exchange_strong<int>(owner, -1, item.get_global_id(0)) == -1)
        dpct::atomic_fetch_add(&all->winners, 1, sycl::memory_order::seq_cst);
      all->count.fetch_sub(1);

      local[0] = 0;
      sycl::group_barrier(item.get_group());
      syclcompat::atomic_fetch_max<address_space::local_space>(&local[0], item.get_local_id(0));
      sycl::group_barrier(item.get_group());
      syclcompat::atomic_fetch_add(&all->from_groups, local[0]);
    });
  });
  queue.wait_and_throw();
  EXPECT_EQ(all->up, 1000U % 17);
  EXPECT_EQ(all->down, 17 - 1000U % 17);
  EXPECT_EQ(all->sum, 2000);
  EXPECT_EQ(all->pair[0], 1000);
  EXPECT_EQ(all->pair[1], -2000);
  EXPECT_EQ(all->winners, 1);
  EXPECT_EQ(all->from_groups, 49000);
  EXPECT_EQ(all->count.load(), -995);
}

DEVICE_TEST(Atomics, MayBePrivate) {
  int *out = shared<int>(1, 3);
  queue.single_task([=] {
    dpct::atomic<int> own[2] = {1, 2};
    int expected = 2;
    own[*out % 2].compare_exchange_strong(expected, 10);
    own[*out / 4].store(5);
    own[*out % 2].fetch_add(1);
    *out = own[0].load() * own[1].load();
  });
  EXPECT_EQ(read(out, 1)[0], 55);
}

DEVICE_TEST(Maths, KeepsLargeAndNegativeValues) {
  float *in = shared<float>(3), *out = shared<float>(11);
  std::copy_n(std::data({-3e30F, 4e30F, -2.0F}), 3, in);
  queue.single_task([=] {
    const sycl::float2 large{in[0], in[1]}, small{1, in[2]};
    const sycl::float2 quotient = dpct::cdiv(large, dpct::conj(large));
    const sycl::float2 product = syclcompat::cmul(small, small);
    const float results[] = {dpct::length(in, 3),  dpct::length(in + 2, 1),
                             dpct::length(in, 0),  dpct::fast_length(in + 2, 1),
                             dpct::cabs(large),    quotient[0],
                             quotient[1],          product[0],
                             product[1],           dpct::pow(in[2], 3),
                             dpct::cbrt(in[2] * 4)};
    for (int i = 0; i < 11; ++i)
      out[i] = results[i];
  });
  EXPECT_THAT(read(out, 11),
              testing::Pointwise(testing::FloatEq(), {5e30F, 2.F, 0.F, 2.F, 5e30F, -0.28F, -0.96F,
                                                      -3.F, -4.F, -8.F, -2.F}));
}

static_assert(std::is_same_v<decltype(dpct::pow(2, 2)), double>);
static_assert(std::is_same_v<decltype(dpct::pow(2.0F, 2.0)), float>);
static_assert(std::is_same_v<decltype(syclcompat::max(sycl::half(), 1.0F)), float>);
static_assert(std::is_same_v<decltype(syclcompat::fmin_nan(sycl::ext::oneapi::bfloat16(), 1.0F)),
                             std::common_type_t<float, sycl::ext::oneapi::bfloat16>>);
static_assert(dpct::extend_add_sat<unsigned>(~0U, 1) == ~0U);
static_assert(dpct::extend_sub_sat<unsigned>(7U, 2U, ~0U, sycl::maximum<>()) == ~0U);
static_assert(dpct::extend_sub<int>(INT_MIN, 1, 9, sycl::maximum<>()) == INT_MAX);

DEVICE_TEST(Fragments, ExposeEachElementOnce) {
  namespace wmma = dpct::experimental::matrix;
  namespace matrices = sycl::ext::oneapi::experimental::matrix;
  if (!device.has(sycl::aspect::ext_intel_matrix))
    return;
  float *out = shared<float>(16 * 16);
  int *count = shared<int>();
  queue.parallel_for(sycl::nd_range<1>(32, 32), [=](sycl::nd_item<1> item) {
    wmma::joint_matrix<wmma::accumulator, 16, 16, 8, float> sums;
    matrices::joint_matrix_fill(item.get_sub_group(), sums.get(), 1);
    for (unsigned i = 0; i < sums.num_elements; ++i)
      sums.x[i] += 2;
    dpct::atomic_fetch_add(count, sums.num_elements);
    matrices::joint_matrix_store(item.get_sub_group(), sums.get(), sycl::global_ptr<float>(out), 16,
                                 matrices::layout::row_major);
  });
  EXPECT_THAT(read(out, 16 * 16), testing::Each(3));
  EXPECT_EQ(*count, 16 * 16);
}
