// RUN: %{extract}
// RUN: FileCheck %s --implicit-check-not=strcmp < %{kernel-ir}
// RUN: not %{extract} -fplugin-arg-scythe-tools=%t.absent 2>&1 | FileCheck %s --check-prefix=ABSENT

#include "launch.hpp"

#include <complex>
#include <cstdio>
#include <cstring>

// CHECK-DAG: define internal {{.*}} @__divsc3(
// CHECK-DAG: define internal {{.*}} @cexpf(
// CHECK-DAG: define internal {{.*}} @strlen(
// CHECK-DAG: define internal {{.*}} @putchar(
// ABSENT: error: '{{.*}}.absent/devicelib.bc': No such file or directory
void run(std::complex<float> *z, const char *text) {
  sycl::launch([=](int i) { z[std::strlen(text)] = std::exp(z[i] / z[0]); });
  sycl::launch([](int i) { std::putchar(i); });
}
