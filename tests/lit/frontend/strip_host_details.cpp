// DEFINE: %{check} = FileCheck %s --implicit-check-not=target-cpu --implicit-check-not=optnone \
// DEFINE:   --implicit-check-not=target-features --implicit-check-not=comdat \
// DEFINE:   --implicit-check-not=sspstrong --implicit-check-not=DILocalVariable \
// DEFINE:   < %{kernel-ir}
// RUN: %{extract} -O2 -g -march=skylake-avx512 -fstack-protector-strong
// RUN: %{check} --check-prefixes=CHECK,OPTIMISED
// RUN: %{extract} -O0
// RUN: %{check} --implicit-check-not=noinline

#include "launch.hpp"

// CHECK-DAG: define internal {{.*}} @_Z5aparti({{.*}}) [[APART:#[0-9]+]] !dbg
// OPTIMISED-DAG: attributes [[APART]] = { mustprogress noinline nounwind }
[[gnu::noinline]] inline int apart(int x) { return x + 1; }

// CHECK-DAG: !"llvm.loop.unroll.count", i32 4
// CHECK-DAG: !DILocation(line: [[# @LINE + 5]],
void run(int *out) {
  sycl::launch([=](int n) {
#pragma unroll(4)
    for (int i = 0; i < n; ++i)
      out[i] = apart(i);
  });
}
