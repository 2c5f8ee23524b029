// A private array larger than any usual stack survives a barrier, on either path, and whether or not
// the kernel has a CPU image.
//
// REQUIRES: avx2
// RUN: %scythe -fsycl-targets=x86-64-v3 %s -o %t
// RUN: env SCYTHE_CPU_PATH=reference %t
// RUN: %t
// RUN: %scythe -fsycl-targets=none -O0 %s -o %t && %t

#include <sycl/usm.hpp>

int main() {
  constexpr int length = 3 << 20;
  sycl::queue queue;
  int *results = sycl::malloc_shared<int>(4, queue);
  for (int id = 0; id < 4; ++id)
    results[id] = id * 1024;
  queue.parallel_for(sycl::nd_range<1>(4, 4), [=](sycl::nd_item<1> item) {
    const int id = static_cast<int>(item.get_local_id(0));
    int array[length];
    for (int index = 0; index < length; index += 1024)
      array[index] = index + id;
    item.barrier();
    results[id] = array[results[id]];
  });
  queue.wait_and_throw();
  const bool is_right = results[0] == 0 && results[3] == 3 * 1024 + 3;
  sycl::free(results, queue);
  return is_right ? 0 : 1;
}
