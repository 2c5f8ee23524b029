// RUN: rm -rf %t && mkdir %t
// RUN: %scythe -c %s -o %t/out.o -fsycl-targets=nvptx64-nvidia-cuda -fscythe-save-kernels=%t
// RUN: %ptx %t/read_only.kernels.ll | FileCheck %s

#include <sycl/sycl.hpp>

#include <utility>

template <int... Steps>
void branchy(const int *__restrict in, int *__restrict out, std::integer_sequence<int, Steps...>) {
  ((in[Steps] > Steps ? void(out[Steps] = 1) : void()), ...);
}

// `restrict` counts however many blocks follow it.
// CHECK-LABEL:    ==
// CHECK-COUNT-40: ld.global.nc
void many_blocks(sycl::queue &queue, const int *in, int *out) {
  queue.single_task([=] { branchy(in, out, std::make_integer_sequence<int, 40>()); });
}

// Each turn may read what the last one wrote.
// CHECK-LABEL: ==
// CHECK-NOT:   ld.global.nc
// CHECK:       ret;
void in_turns(sycl::queue &queue, int *first, int *second, int turns) {
  queue.single_task([=] {
    for (int turn = 0; turn < turns; ++turn)
      branchy(turn % 2 ? first : second, turn % 2 ? second : first,
              std::make_integer_sequence<int, 40>());
  });
}
