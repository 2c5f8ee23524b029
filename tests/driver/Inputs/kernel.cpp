// Uses local memory, a barrier, a sub-group, maths and the C library, so that each of a build's
// flags has something to disturb.
#include <sycl/group_algorithm.hpp>
#include <sycl/group_barrier.hpp>
#include <sycl/local_accessor.hpp>
#include <sycl/usm.hpp>

#include <cmath>
#include <cstring>

__attribute__((visibility("default"))) int run_kernel() {
  sycl::queue queue;
  int *sums = sycl::malloc_shared<int>(64, queue);
  queue.submit([&](sycl::handler &handler) {
    const sycl::local_accessor<float> tile(64, handler);
    handler.parallel_for<class probe>(sycl::nd_range<1>(64, 64), [=](sycl::nd_item<1> item) {
      const int id = static_cast<int>(item.get_local_id(0));
      const float value = std::exp(std::log(id + 1.0F)) + 0.5F;
      std::memcpy(&tile[id], &value, sizeof value);
      sycl::group_barrier(item.get_group());
      sums[id] = sycl::reduce_over_group(item.get_sub_group(), static_cast<int>(tile[63 - id]),
                                         sycl::plus<>());
    });
  });
  queue.wait_and_throw();
  const int total = sums[0] + sums[63];
  sycl::free(sums, queue);
  return total;
}
