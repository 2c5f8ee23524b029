// RUN: rm -rf %t && mkdir %t
// RUN: %scythe -c %s -o %t/out.o -fsycl-targets=nvptx64-nvidia-cuda -fscythe-save-kernels=%t
// RUN: %scythe-lower %t/optional_maths.kernels.ll --target=sm_75 --print-step=simplify \
// RUN:   -o %t/image | FileCheck %s
// RUN: %ptx %t/optional_maths.kernels.ll >%t/ptx

#include <sycl/sycl.hpp>

// One call leaves its loop, though no trip may want it.
// CHECK-LABEL: define {{.*}}few
// CHECK-NOT:   fcmp
// CHECK:       call {{.*}}@llvm.sin
// CHECK:       fcmp
void few(sycl::queue &queue, float *data, int count) {
  queue.single_task([=] {
    const float x = data[count];
    for (int i = 0; i < count; ++i)
      if (data[i] > 0)
        data[i] = sycl::sin(x);
  });
}

// Many stay in their branches.
// CHECK-LABEL: define {{.*}}many
// CHECK-NOT:   @llvm.{{sin|cos|tan}}
// CHECK:       switch
void many(sycl::queue &queue, float *data, const int *choices, int count) {
  queue.single_task([=] {
    const float x = data[count];
    for (int i = 0; i < count; ++i)
      switch (choices[i]) {
      case 0:
        data[i] = sycl::sin(x) + sycl::cos(x) * sycl::tan(x);
        break;
      case 1:
        data[i] *= sycl::sin(2 * x) - sycl::cos(3 * x) * sycl::tan(4 * x);
        break;
      case 2:
        data[i] -= sycl::sin(5 * x) * sycl::cos(6 * x) * sycl::tan(7 * x);
        break;
      default:
        break;
      }
  });
}
