// RUN: rm -rf %t && mkdir %t
// RUN: %scythe -c %s -o %t/out.o -fsycl-targets=nvptx64-nvidia-cuda -fscythe-save-kernels=%t
// RUN: %ptx %t/alignment.kernels.ll --variants | FileCheck %s
// RUN: %ptx %t/alignment.kernels.ll | FileCheck %s --check-prefix=GENERAL

// GENERAL:     == {{.*}}fields
// GENERAL-NOT: .global{{.*}}.v{{2|4}}

#include <sycl/sycl.hpp>

struct Body {
  float x, y, z, mass;
};

struct Arrays {
  float *out;
  const float *in;
};

// Only the pointer that gains must be aligned.
// CHECK-NOT:  apart:
// CHECK:      aligned: 8{{$}}
// CHECK-NEXT: == {{.*}}fields{{.*}}_aligned
// CHECK:      ld.global.v4.b32
// CHECK-NOT:  ld.global
void fields(sycl::queue &queue, float *out, const Body *bodies) {
  queue.parallel_for(sycl::nd_range<1>(128, 128), [out, bodies](sycl::nd_item<1> item) {
    const int i = item.get_global_id(0);
    out[i] = (bodies[i].x + bodies[i].y + bodies[i].z) * bodies[i].mass;
  });
}

// These stores can pass the loads only if the pointers are also apart.
// CHECK:      apart: 0 written
// CHECK-NEXT: aligned: 8 0
// CHECK-NEXT: == {{.*}}pairs{{.*}}_apart
// CHECK:      ld.global.nc.v2.b32
// CHECK-NOT:  .global
// CHECK:      st.global.v2.b32
// CHECK-NOT:  .global
void pairs(sycl::queue &queue, Arrays arrays) {
  queue.parallel_for(sycl::nd_range<1>(128, 128), [arrays](sycl::nd_item<1> item) {
    const int i = item.get_global_id(0);
    arrays.out[2 * i] = arrays.in[2 * i] + 1;
    arrays.out[2 * i + 1] = arrays.in[2 * i + 1] * 3;
  });
}

// CHECK:     == {{.*}}copies{{.*}}_aligned
// CHECK:     ld.global.v{{2.b64|4.b32}}
// CHECK-NOT: .global
// CHECK:     st.global.v{{2.b64|4.b32}}
// CHECK-NOT: .global
void copies(sycl::queue &queue, Body *to, const Body *from) {
  queue.parallel_for(sycl::nd_range<1>(128, 128), [=](sycl::nd_item<1> item) {
    to[item.get_global_id(0)] = from[item.get_global_id(0)];
  });
}

// No variant for neighbours that may start anywhere, nor for those that all work-items share.
// CHECK-NOT: ==
void gains_nothing(sycl::queue &queue, Arrays arrays) {
  queue.parallel_for(sycl::nd_range<1>(128, 128), [arrays](sycl::nd_item<1> item) {
    const int i = item.get_global_id(0);
    arrays.out[i] = arrays.in[3 * i] * arrays.in[0] + arrays.in[3 * i + 1] * arrays.in[1];
  });
}
