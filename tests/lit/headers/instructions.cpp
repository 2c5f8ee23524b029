// Functions of the library that are one instruction on NVIDIA GPUs.
//
// RUN: rm -rf %t && mkdir %t
// RUN: %scythe -c %s -o %t/out.o -fsycl-targets=nvptx64-nvidia-cuda -fscythe-save-kernels=%t
// RUN: FileCheck %s --implicit-check-not=f64 < %t/instructions.sm_75.s

#include <sycl/sycl.hpp>

// CHECK: fma.rn.f16
void multiply_add(sycl::queue &queue, sycl::half *x) {
  queue.single_task([=] { x[0] = sycl::fma(x[0], -x[1], sycl::half(2)); });
}

// CHECK: dp4a.s32.u32
// CHECK: dp4a.u32.s32
void dot(sycl::queue &queue, int *sum, const sycl::vec<std::int8_t, 4> *a, const unsigned *b) {
  queue.single_task([=] {
    using sycl::ext::oneapi::dot_acc;
    *sum = dot_acc(*b, *sum, dot_acc(*a, sycl::vec<std::uint8_t, 4>(3), *sum));
  });
}
