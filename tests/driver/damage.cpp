// A program whose descriptor or images are damaged, or are too new, is told so once, at its launch.
//
// RUN: %scythe -no-pie %s -o %t
// RUN: env SCYTHE_CPU_PATH=reference %python %S/Inputs/damage.py %t | FileCheck %s

// CHECK:      intact: status 0: ran
// CHECK-NEXT: magic, 4 times: status 1: [[DAMAGED:.*kernel 'Probe': the compiled kernels of this program have a damaged]] descriptor; build
// CHECK-NEXT: version, 4 times: status 1: {{.*}} are in format N, and this runtime reads formats 1 to 3; use the runtime
// CHECK-NEXT: module, 32 times: status 1: [[DAMAGED]] descriptor
// CHECK-NEXT: kernel, 54 times: status 1: [[DAMAGED]] descriptor
// CHECK-NEXT: symbol, 4 times: status 1: [[DAMAGED]] descriptor
// CHECK-NEXT: image, {{.}} times: status 1: [[DAMAGED]] image
// CHECK-NEXT: shortened: status 1: [[DAMAGED]] descriptor
// CHECK-NEXT: without its end: status 1: [[DAMAGED]] image
// CHECK-NEXT: image, {{.}} times: status 1: [[DAMAGED]] image
// CHECK-NEXT: shortened: status 1: [[DAMAGED]] descriptor
// CHECK-NEXT: without its end: status 1: [[DAMAGED]] image
// CHECK-NOT:  status

#include <sycl/queue.hpp>

#include <cstdio>

class Probe;

int main() {
  try {
    sycl::queue().single_task<Probe>([] { std::puts("ran"); });
  } catch (const sycl::exception &error) {
    std::puts(error.what());
    return 1;
  }
}
