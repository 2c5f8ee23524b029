// Lesson 3: sub-groups and atomics, in a filter that keeps the primes.
//
// A sub-group is a warp on an NVIDIA GPU, and the lanes of a vector on the CPU. Its work-items can
// exchange values without going through memory.

#include <sycl/sycl.hpp>

#include <algorithm>
#include <iostream>

bool is_prime(int number) {
  for (int divisor = 2; divisor * divisor <= number; ++divisor)
    if (number % divisor == 0)
      return false;
  return number >= 2;
}

int main() {
  constexpr int limit = 1 << 16;
  sycl::queue queue;
  int *primes = sycl::malloc_shared<int>(limit, queue);
  int *count = sycl::malloc_shared<int>(1, queue);
  *count = 0;

  queue.parallel_for(sycl::nd_range<1>(limit, 128), [=](sycl::nd_item<1> item) {
    const sycl::sub_group lanes = item.get_sub_group();
    const int number = static_cast<int>(item.get_global_id(0));
    const int keeps = is_prime(number) ? 1 : 0; // A kernel can call any function that it can see.

    // One lane claims room for the whole sub-group, and tells the others where that starts.
    const int total = sycl::reduce_over_group(lanes, keeps, sycl::plus<>());
    int start = 0;
    if (lanes.leader())
      start = sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device>(*count)
                  .fetch_add(total);
    start = sycl::group_broadcast(lanes, start);

    // Every lane must take part in the scan, so it comes before the branch.
    const int kept_before = sycl::exclusive_scan_over_group(lanes, keeps, sycl::plus<>());
    if (keeps)
      primes[start + kept_before] = number;
  });
  queue.wait();

  std::cout << "There are " << *count << " primes below " << limit << '\n';
  const bool is_right = *count == 6542 && std::all_of(primes, primes + *count, is_prime);
  sycl::free(primes, queue);
  sycl::free(count, queue);
  return is_right ? 0 : 1;
}
