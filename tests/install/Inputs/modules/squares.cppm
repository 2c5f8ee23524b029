module;
#include <sycl/queue.hpp>
#include <sycl/usm.hpp>
export module squares;

/// Its kernel is compiled with the file that imports it.
export template <typename Function> int on_device(Function function) {
  sycl::queue queue;
  int *result = sycl::malloc_shared<int>(1, queue);
  queue.single_task([=] { *result = function(); }).wait();
  const int value = *result;
  sycl::free(result, queue);
  return value;
}

export int square(int x) {
  return on_device([x] { return x * x; });
}
