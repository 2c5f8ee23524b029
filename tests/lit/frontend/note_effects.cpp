// RUN: %{extract} && FileCheck %s -DPLAIN=0 -DPRINTS=16 -DLOCKSTEP=2 < %{kernel-ir}
// RUN: %{extract} -O0 && FileCheck %s -DPLAIN=1 -DPRINTS=17 -DLOCKSTEP=3 < %{kernel-ir}
// RUN: %{extract} -fsanitize=address && FileCheck %s -DPLAIN=1 -DPRINTS=17 -DLOCKSTEP=3 < %{kernel-ir}

#include "launch.hpp"

#include <cstdio>

// CHECK-DAG: define void @run_plain_kernel({{.*}}) [[A:#[0-9]+]]
// CHECK-DAG: define void @run_prints_kernel({{.*}}) [[B:#[0-9]+]]
// CHECK-DAG: define void @run_lockstep_kernel({{.*}}) [[C:#[0-9]+]]
// CHECK-DAG: attributes [[A]] = {{.*}} "scythe-flags"="[[PLAIN]]"
// CHECK-DAG: attributes [[B]] = {{.*}} "scythe-flags"="[[PRINTS]]"
// CHECK-DAG: attributes [[C]] = {{.*}} "scythe-flags"="[[LOCKSTEP]]"
void run() {
  sycl::launch<class plain>([](int i) { [[maybe_unused]] volatile int mine = i; });
  sycl::launch<class prints>([](int) { std::puts("hello"); });
  sycl::launch<class lockstep>(
      [](int i) { static_cast<volatile int *>(__scythe_local_memory())[i] = i; });
}
