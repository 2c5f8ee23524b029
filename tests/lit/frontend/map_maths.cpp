// RUN: %{extract} && FileCheck %s < %{kernel-ir}
// RUN: %{extract} -O0 -fno-builtin && FileCheck %s < %{kernel-ir}
// RUN: %{extract} -fno-math-errno && FileCheck %s < %{kernel-ir}

#include "launch.hpp"

#include <math.h>

// CHECK: call float @llvm.sin.f32(
// CHECK: call double @llvm.pow.f64(
// CHECK: call float @llvm.ldexp.f32.i32(
// CHECK: call i64 @llvm.lround.i64.f64(
// CHECK: call float @fmodf(
// CHECK: call float @erff(
// CHECK: call double @remquo(
// CHECK-DAG: declare float @erff(float) [[PURE:#[0-9]+]]
// CHECK-DAG: attributes [[PURE]] = {{.*}} memory(none)
void run(float *f, double *d, int *n) {
  sycl::launch([=](int i) {
    f[0] = sinf(f[i]);
    d[0] = pow(d[i], d[1]);
    f[1] = scalbnf(f[i], i);
    n[0] = lround(d[i]);
    f[2] = fmodf(f[i], f[3]);
    f[3] = erff(f[i]);
    d[1] = remquo(d[i], d[2], n);
  });
}
