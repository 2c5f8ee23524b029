// RUN: %{extract} && FileCheck %s < %{kernel-ir}
// RUN: %{compile} -fsycl-targets=none -S -emit-llvm -o - | FileCheck %s

#include "launch.hpp"

// CHECK: Function Attrs: convergent
// CHECK-NEXT: define {{.*}} @_Z4votei
unsigned vote(int x) { return __scythe_ballot(x > 0); }

// CHECK: Function Attrs: mustprogress
// CHECK-NEXT: define {{.*}} @_Z5alonei
int alone(int x) { return x + 1; }

void run(unsigned *out) {
  sycl::launch([=](int i) { out[i] = vote(alone(i)); });
}
