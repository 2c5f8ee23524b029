// Arithmetic on a vec in memory reads it with one load, through a swizzle too.
//
// RUN: rm -rf %t && mkdir %t
// RUN: %scythe -c %s -o %t/out.o -fsycl-targets=nvptx64-nvidia-cuda -fscythe-save-kernels=%t
// RUN: FileCheck %s < %t/wide_loads.sm_75.s

#include <sycl/sycl.hpp>

// CHECK-COUNT-2: ld.global{{.*}}.v4
// CHECK-NOT: ld.global
void multiply(sycl::queue &queue, sycl::float4 *a, const sycl::float4 *b) {
  queue.parallel_for(sycl::nd_range<1>(64, 64), [=](sycl::nd_item<1> item) {
    const std::size_t i = item.get_global_id(0);
    a[i] *= b[i].swizzle<3, 2, 1, 0>();
  });
}
