// Keys to group memory are constants even without optimisation, and printf widens a half.
//
// RUN: %scythe -O0 -Werror=scythe-fallback %s -o %t
// RUN: %t | FileCheck %s

#include <sycl/sycl.hpp>

namespace oneapi = sycl::ext::oneapi;

int main() {
  sycl::queue queue;
  queue.parallel_for(sycl::nd_range<1>(4, 4), [](sycl::nd_item<1> item) {
    const sycl::group<1> group = item.get_group();
    const oneapi::experimental::work_group_static<int> shared;
    if (item.get_local_id(0) == 3)
      shared = 7;
    const auto first = oneapi::group_local_memory<int>(group, 1);
    const auto second = oneapi::group_local_memory<int>(group, 2);
    const sycl::half sum = sycl::reduce_over_group(group, sycl::half(0.375F), sycl::plus<>());
    // CHECK: 1 2 7 1.50
    if (group.leader())
      oneapi::experimental::printf("%d %d %d %.2f\n", *first, *second, *&shared, sum);
  });
  queue.wait();
}
