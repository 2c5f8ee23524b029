// Has what line ends could disturb: a continued macro, an attribute, and the place of an assertion.
#include <sycl/queue.hpp>
#include <sycl/usm.hpp>

#include <cassert>

#define LANES \
  16

int sub_group_size(int limit) {
  sycl::queue queue([](const sycl::exception_list &errors) {
    std::rethrow_exception(*errors.begin());
  });
  int *size = sycl::malloc_shared<int>(1, queue);
  queue.parallel_for(sycl::nd_range<1>(LANES, LANES),
                     [=](sycl::nd_item<1> item) [[sycl::reqd_sub_group_size(LANES)]] {
                       assert(limit > 0);
                       *size = static_cast<int>(item.get_sub_group().get_max_local_range()[0]);
                     });
  queue.wait_and_throw();
  const int result = *size;
  sycl::free(size, queue);
  return result;
}
