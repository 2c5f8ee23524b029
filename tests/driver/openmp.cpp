// Kernels are launched from within OpenMP's regions, in the file that has them.
//
// REQUIRES: avx2
// RUN: %scythe -fiopenmp -fopenmp-targets=spir64 -fsycl-targets=x86-64-v3 -fscythe-verify -Werror %s -o %t
// RUN: env SCYTHE_CPU_PATH=tuned %t && env SCYTHE_CPU_PATH=reference %t

#include <sycl/usm.hpp>

int main() {
  sycl::queue queue;
  int *rows = sycl::malloc_shared<int>(8 * 100, queue);
  int total = 0;
#pragma omp parallel for num_threads(4) reduction(+ : total)
  for (int row = 0; row < 8; ++row) {
    queue.parallel_for(100, [=](sycl::id<1> i) { rows[100 * row + i] = row * i; }).wait();
    total += rows[100 * row + 99];
  }
  sycl::free(rows, queue);
  return total == 28 * 99 ? 0 : 1;
}
