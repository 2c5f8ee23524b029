// RUN: %{extract} && FileCheck %s < %{kernel-ir}
// RUN: %{compile} -fsycl-targets=none -Werror -S -emit-llvm -o - | FileCheck %s

#include "launch.hpp"

// CHECK: Function Attrs: convergent
// CHECK-NEXT: define {{.*}} @_Z4votei
unsigned vote(int x) { return __scythe_ballot(x > 0); }

// CHECK: Function Attrs: mustprogress
// CHECK-NEXT: define {{.*}} @_Z5alonei
int alone(int x) { return x + 1; }

void run(unsigned *out) {
  sycl::launch([=](int n) {
    // The host cannot unroll a convergent loop, and must not say so.
#pragma unroll
    for (int i = 0; i < n; ++i)
      out[i] = vote(alone(i));
  });
}
