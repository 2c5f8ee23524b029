// Joint matrices stay in registers, and reach the tensor cores of each architecture.
//
// RUN: rm -rf %t && mkdir %t
// RUN: %scythe -c %s -o %t/out.o -fsycl-targets=nvptx64-nvidia-cuda -fscythe-save-kernels=%t
// RUN: %ptx %t/matrices.kernels.ll | FileCheck %s --implicit-check-not=.local

#include <sycl/sycl.hpp>

using namespace sycl;
using namespace sycl::ext::oneapi::experimental::matrix;

template <typename T, typename Stored, typename Sum, int M, int N, int K> struct Multiply {
  void operator()(nd_item<1> it) const {
    const sub_group g = it.get_sub_group();
    joint_matrix<sub_group, T, use::a, M, K, layout::row_major> a;
    joint_matrix<sub_group, T, use::b, K, N, layout::col_major> b;
    joint_matrix<sub_group, Sum, use::accumulator, M, N> c;
    joint_matrix_fill(g, c, 0);
#pragma nounroll
    for (int k = 0; k < depth; k += K) {
      joint_matrix_load(g, a, global_ptr<Stored>(left + k), depth);
      joint_matrix_load(g, b, global_ptr<Stored>(right + k), depth);
      joint_matrix_mad(g, c, a, b, c);
    }
    joint_matrix_store(g, c, global_ptr<Sum>(out), N, layout::row_major);
  }

  Stored *left, *right;
  Sum *out;
  int depth;
};

// CHECK-LABEL: == launch_halves_kernel sm_75
// CHECK-COUNT-4: mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32
// CHECK-LABEL: == launch_halves_kernel sm_80
// CHECK-COUNT-2: mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32
// CHECK-NOT: mma
// CHECK-LABEL: == launch_bytes_kernel sm_75
// CHECK-COUNT-4: mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32
// CHECK-LABEL: == launch_bytes_kernel sm_80
// CHECK-COUNT-2: mma.sync.aligned.m16n8k16.row.col.s32.s8.s8.s32
// CHECK-LABEL: == launch_brains_kernel sm_75
// CHECK-NOT: mma
// CHECK: shfl.sync.idx
// CHECK-LABEL: == launch_brains_kernel sm_80
// CHECK-COUNT-4: mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32
// CHECK-LABEL: == launch_tensors_kernel sm_80
// CHECK-COUNT-2: mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32
// CHECK-LABEL: == launch_doubles_kernel sm_80
// CHECK: mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64
// CHECK-NOT: mma
void launch(queue &queue, nd_range<1> shape) {
  using sycl::ext::oneapi::bfloat16;
  queue.parallel_for<class halves>(shape, Multiply<half, half, float, 16, 16, 16>{});
  queue.parallel_for<class bytes>(shape, Multiply<std::int8_t, std::int8_t, int, 32, 8, 16>{});
  queue.parallel_for<class brains>(shape, Multiply<bfloat16, bfloat16, float, 8, 32, 16>{});
  queue.parallel_for<class tensors>(shape, Multiply<precision::tf32, float, float, 16, 16, 8>{});
  queue.parallel_for<class doubles>(shape, Multiply<double, double, double, 8, 8, 4>{});
}
