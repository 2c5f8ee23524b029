// RUN: rm -rf %t && mkdir %t
// RUN: %scythe -c %s -o %t/out.o -fsycl-targets=nvptx64-nvidia-cuda -fscythe-save-kernels=%t
// RUN: %ptx %t/bfloat16.kernels.ll | FileCheck %s

#include <sycl/sycl.hpp>

// CHECK:     .target sm_75
// CHECK-NOT: bf16
// CHECK:     32767
// CHECK-NOT: bf16
// CHECK:     .target sm_80
// CHECK:     cvt.rn.bf16.f32
// CHECK:     min.s16 {{.*}}, 32704;
void narrow(sycl::queue &queue, const float *in, sycl::ext::oneapi::bfloat16 *out) {
  queue.single_task([=] { *out = *in; });
}
