// Mistakes in a kernel library's list are errors when it is compiled.
// RUN: not %scythe -fsyntax-only %s 2>&1 | FileCheck %s

#include <scythe/kernel_library.hpp>

struct Arrays {
  float *listed;
  float *forgotten;
};

void sound(sycl::nd_item<1>, const Arrays &) {}
void by_reference(sycl::nd_item<1>, int &) {}

// CHECK-DAG: every member of Arrays must be a pointer, listed by SCYTHE_ARRAY
// CHECK-DAG: a name is listed twice
SCYTHE_KERNEL_LIBRARY(Arrays, SCYTHE_ARRAY(listed), SCYTHE_KERNEL(sound, 8), SCYTHE_KERNEL(sound, 4));

// CHECK-DAG: a kernel's arguments must be plain values
auto entry = SCYTHE_KERNEL(by_reference, 8);
