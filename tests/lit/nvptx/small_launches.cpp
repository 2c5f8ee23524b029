// RUN: rm -rf %t && mkdir %t
// RUN: %scythe -c %s -o %t/out.o -fsycl-targets=nvptx64-nvidia-cuda,x86-64-v3 \
// RUN:   -fscythe-save-kernels=%t
// RUN: %ptx %t/small_launches.kernels.ll | FileCheck %s --check-prefix=ANY
// RUN: %ptx %t/small_launches.kernels.ll --small-launches | FileCheck %s
// RUN: %ptx %t/small_launches.kernels.ll --small-launches --variants \
// RUN:   | FileCheck %s --check-prefix=VARIANT

#include <sycl/sycl.hpp>

// Sixteen trips at a time, where other launches take four.
// ANY-LABEL:      == {{.*}}column
// ANY-COUNT-7:    ld.global
// ANY-NOT:        ld.global
// ANY-LABEL:      == {{.*}}table
// CHECK-LABEL:    == {{.*}}column
// CHECK:          {{^\$L__BB0_[0-9]+}}:
// CHECK-COUNT-16: ld.global
// CHECK-NOT:      ld.global
// CHECK:          bra
void column(sycl::queue &queue, const float *data, float *sums, int rows) {
  queue.parallel_for(sycl::nd_range<1>(64, 64), [=](sycl::nd_item<1> item) {
    float sum = 0;
    for (std::size_t row = 0; row < static_cast<std::size_t>(rows); ++row)
      sum += data[row * 64 + item.get_global_id(0)];
    sums[item.get_global_id(0)] = sum;
  });
}

// Only the variant has the text, and its loads are still vectors.
// CHECK-LABEL:     == {{.*}}table
// CHECK-NEXT:      no text for small launches
// VARIANT-LABEL:   == {{.*}}table{{.*}}_aligned
// VARIANT-COUNT-5: ld.global{{.*}}.v4.
void table(sycl::queue &queue, const int *keys, int *ranks, int count) {
  queue.parallel_for(sycl::nd_range<1>(64, 64), [=](sycl::nd_item<1> item) {
    int rank = 0;
    for (int i = 0; i < count; ++i)
      rank += keys[i] < static_cast<int>(item.get_global_id(0));
    ranks[item.get_global_id(0)] = rank;
  });
}

// CHECK-LABEL: == {{.*}}rolled
// CHECK-NEXT:  no text for small launches
void rolled(sycl::queue &queue, int *data, int count) {
  queue.single_task([=] {
    int hash = 0;
#pragma unroll 1
    for (int i = 0; i < count; ++i)
      hash = hash * 3 + data[i];
    data[0] = hash;
  });
}

// No load may pass the store before it.
// CHECK-LABEL: == {{.*}}in_place
// CHECK-NEXT:  no text for small launches
void in_place(sycl::queue &queue, int *data, int count, std::size_t pitch) {
  queue.single_task([=] {
    for (int i = 0; i < count; ++i)
      data[i * pitch] += i;
  });
}
