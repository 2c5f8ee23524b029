// Kernels that spend their time on known lines.
#include <sycl/group_barrier.hpp>
#include <sycl/usm.hpp>

[[gnu::noinline]] unsigned stir(unsigned x) {
  for (int i = 0; i < 20000; ++i)
    x = (x * x + 12345) ^ (x >> 7); // Line 7.
  return x;
}

int main() {
  sycl::queue queue(sycl::property::queue::in_order{});
  constexpr int count = 1 << 15;
  unsigned *data = sycl::malloc_shared<unsigned>(count, queue);
  queue.parallel_for<class shake>(sycl::range<1>(count), [=](sycl::id<1> id) {
    unsigned x = id[0];
    for (int i = 0; i < 20000; ++i)
      x = (x * x + 54321) ^ (x >> 5); // Line 18.
    data[id] = x;
  });
  queue.parallel_for(sycl::nd_range<1>(count, 64), [=](sycl::nd_item<1> item) {
    const unsigned x = data[item.get_global_id(0) ^ 1];
    sycl::group_barrier(item.get_group());
    data[item.get_global_id(0)] = stir(x);
  });
  queue.wait_and_throw();
}
