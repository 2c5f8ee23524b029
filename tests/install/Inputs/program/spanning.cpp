// Its kernel is lowered when the program is linked.
#include <sycl/external.hpp>
#include <sycl/queue.hpp>
#include <sycl/usm.hpp>

#include <cstdio>

SYCL_EXTERNAL int answer();

int main() {
  sycl::queue queue;
  int *result = sycl::malloc_shared<int>(1, queue);
  queue.single_task([=] { *result = answer(); }).wait();
  std::printf("%d\n", *result);
  sycl::free(result, queue);
}
