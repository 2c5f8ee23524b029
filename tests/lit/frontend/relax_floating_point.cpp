// RUN: %{extract} && FileCheck %s --check-prefix=FUSED < %{kernel-ir}
// RUN: %{extract} -frounding-math -ftrapping-math && FileCheck %s --check-prefix=FUSED < %{kernel-ir}
// RUN: %{extract} -ffp-contract=off && FileCheck %s --check-prefix=EXACT < %{kernel-ir}
// RUN: %{extract} -ffp-model=strict && FileCheck %s --check-prefix=EXACT < %{kernel-ir}
// RUN: %{extract} -ffast-math && FileCheck %s --check-prefix=FAST < %{kernel-ir}

#include "launch.hpp"

// FUSED-DAG: fmul contract float
// FUSED-DAG: fadd contract float
// FUSED-DAG: "scythe-flags"="0"
// EXACT-DAG: fmul float
// EXACT-DAG: fadd float
// EXACT-DAG: fcmp olt float
// EXACT-DAG: sitofp i32
// FAST-DAG: fmul fast float
// FAST-DAG: "scythe-flags"="4"
float times(float x, float y) { return x * y; }

void run(float *f) {
  sycl::launch([=](int i) { f[i] = times(f[1], i) + (f[2] < f[3]); });
}
