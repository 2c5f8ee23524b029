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

// Fast maths does not keep a loop from being unrolled, and a sum of squares needs no sign.
// CHECK-LABEL:   == {{.*}} loads-in-loop=1
// CHECK-NOT:     abs.
// CHECK-COUNT-7: lg2.approx.ftz.f32
// CHECK-NOT:     abs.
void powers(sycl::queue &queue, float *data, float exponent, int count) {
  queue.single_task([=] {
    float sum = 0;
    for (int i = 0; i < count; ++i)
      sum += sycl::pow(data[i] * data[i] + exponent * exponent, exponent);
    data[0] = sum;
  });
}

// The counter is tested after its step, though the loop has a second condition.
// CHECK-LABEL: == {{.*}} loads-in-loop=0
// CHECK:       add.s32 [[TURN:%r[0-9]+]], [[TURN]], 1;
// CHECK:       setp.{{..}}.u32 {{.*}}, [[TURN]], 256;
void escape(sycl::queue &queue, float start, int *turns) {
  queue.single_task([=] {
    int turn = 0;
    for (float x = start; turn < 256 && x < 4; ++turn)
      x = x * x + start;
    *turns = turn;
  });
}

// A small switch becomes selects, so that the loads of four trips are in one block.
// CHECK-LABEL: == {{.*}} loads-in-loop=1
// CHECK:       ld.global.b8
// CHECK-NOT:   bra
// CHECK:       ld.global.b8
// CHECK-NOT:   bra
// CHECK:       ld.global.b8
// CHECK-NOT:   bra
// CHECK:       ld.global.b8
void tally(sycl::queue &queue, const char *text, int *counts, int length) {
  queue.single_task([=] {
    int a = 0, b = 0, c = 0;
    for (int i = 0; i < length; ++i)
      switch (text[i]) {
      case 'a': ++a; break;
      case 'b': ++b; break;
      case 'c': ++c; break;
      }
    counts[0] = a * b + c;
  });
}
