// RUN: rm -rf %t && mkdir %t
// RUN: %scythe -c %s -o %t/out.o -ffast-math -fsycl-targets=nvptx64-nvidia-cuda,x86-64-v3 \
// RUN:   -fscythe-save-kernels=%t
// RUN: %ptx %t/loops.kernels.ll | FileCheck %s

#include <sycl/sycl.hpp>

// Only the inner loop is unrolled: four trips at a time, and the last three without a loop.
// CHECK-LABEL:   ==
// CHECK-COUNT-7: ld.global
// CHECK-NOT:     ld.global
void nested(sycl::queue &queue, float *data, int side) {
  queue.single_task([=] {
    float product = 1;
    for (int row = 0; row < side; ++row)
      for (int column = 0; column < side; ++column)
        product = product * 3 + data[row * 100 + column];
    data[0] = product;
  });
}

// A loop from the work-item's id is unrolled too, and a fast power is two instructions at heart.
// CHECK-LABEL:   ==
// CHECK:         lg2.approx.ftz.f32
// CHECK:         ex2.approx.ftz.f32
// CHECK-COUNT-4: st.global
void strided(sycl::queue &queue, float *data, float base) {
  queue.parallel_for(sycl::nd_range<1>(128, 128), [=](sycl::nd_item<1> item) {
    const float power = sycl::pow(base, data[0]);
    for (int i = 4 * item.get_local_id(0); i < 4096; i += 512)
      data[i] *= power;
  });
}
