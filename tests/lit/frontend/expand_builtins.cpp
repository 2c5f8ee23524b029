// RUN: %{extract}
// RUN: FileCheck %s --implicit-check-not=_half --implicit-check-not=_approximate < %{kernel-ir}

#include "launch.hpp"

using scythe::abi::Approximate;

// CHECK: fpext half {{.*}} to float
// CHECK: fptrunc float {{.*}} to half
// CHECK: fptrunc double {{.*}} to half
// CHECK: call afn float @llvm.exp2.f32
// CHECK: [[ROOT:%[0-9]+]] = call afn float @llvm.sqrt.f32
// CHECK-NEXT: fdiv afn float 1.000000e+00, [[ROOT]]
void run(float *f, const double *d, std::uint16_t *h) {
  sycl::launch([=](int i) {
    f[0] = __scythe_half_to_float(h[i]);
    h[0] = __scythe_float_to_half(f[i]);
    h[1] = __scythe_double_to_half(d[i]);
    f[1] = __scythe_approximate(Approximate::exp2, f[i]);
    f[2] = __scythe_approximate(Approximate::rsqrt, f[i]);
  });
}
