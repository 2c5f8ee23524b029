#include "external.hpp"
#include "support.hpp"

DEVICE_TEST(External, MemberFunctionsOfAnotherFile) {
  int *results = shared<int>(4);
  queue.parallel_for(4, [=](sycl::id<1> i) { results[i] = Polynomial(1)(i); });
  EXPECT_EQ(read(results, 4), (std::vector{1, 6, 29, 88}));
}

DEVICE_TEST(External, GroupOperationInAnotherFile) {
  int *results = shared<int>(64);
  queue.parallel_for(sycl::nd_range<1>(64, 64),
                     [=](sycl::nd_item<1> item) [[sycl::reqd_sub_group_size(32)]] {
                       const int i = item.get_global_id(0);
                       results[i] = sum_over_sub_group(item.get_sub_group(), i);
                     });
  std::vector expected(32, 496);
  expected.resize(64, 1520);
  EXPECT_EQ(read(results, 64), expected);
}
