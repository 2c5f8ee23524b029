// A whole program of KERNELS different kernels, for the time to compile it and to run it.

#include <sycl/sycl.hpp>

#ifndef KERNELS
#define KERNELS 1
#endif

namespace {

constexpr int count = 1024;

template <int Factor> void accumulate(sycl::queue &queue, int *sums) {
  queue.parallel_for(sycl::range<1>(count), [=](sycl::id<1> i) { sums[i] += Factor * i[0]; });
}

template <int... Index>
void accumulate_all(sycl::queue &queue, int *sums, std::integer_sequence<int, Index...>) {
  for (const auto launch : {accumulate<Index + 1>...})
    launch(queue, sums);
}

} // namespace

int main() {
  sycl::queue queue{sycl::property::queue::in_order{}};
  int *sums = sycl::malloc_shared<int>(count, queue);
  std::fill_n(sums, count, 0);
  accumulate_all(queue, sums, std::make_integer_sequence<int, KERNELS>());
  queue.wait();
  const bool is_right = sums[count - 1] == KERNELS * (KERNELS + 1) / 2 * (count - 1);
  sycl::free(sums, queue);
  return is_right ? 0 : 1;
}
