// RUN: rm -rf %t && mkdir %t
// RUN: %scythe -c %s -o %t/out.o -fsycl-targets=nvptx64-nvidia-cuda -fscythe-save-kernels=%t
// RUN: %ptx %t/inlining.kernels.ll | FileCheck %s

#include <sycl/sycl.hpp>

#define STIR state = state * 5 + (state >> 3 ^ *key++);
#define TEN(code) code code code code code code code code code code

void stir(unsigned &state, const unsigned *key) { TEN(TEN(STIR STIR STIR)) }
void shake(unsigned &state, const unsigned *key) { TEN(TEN(STIR STIR STIR)) }

// A long function is inlined in each kernel that calls it once.
// CHECK-LABEL: == {{.*}}first
// CHECK-NOT:   call
// CHECK-LABEL: == {{.*}}second
// CHECK-NOT:   call
void first(sycl::queue &queue, unsigned *data) {
  queue.single_task([=] { stir(data[0], data + 1); });
}

void second(sycl::queue &queue, unsigned *data) {
  queue.single_task([=] { stir(data[1], data + 2); });
}

// CHECK-LABEL:   == {{.*}}twice
// CHECK-COUNT-2: call.uni {{.*}}shake
void twice(sycl::queue &queue, unsigned *data) {
  queue.single_task([=] {
    shake(data[0], data + 2);
    shake(data[1], data + 3);
  });
}
