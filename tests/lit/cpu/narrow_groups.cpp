// RUN: %scythe -fsycl-targets=x86-64-v4 -Rpass=scythe -fscythe-save-kernels=%t -c %s -o %t.o 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REMARK
// RUN: %after optimise-vectors %t/narrow_groups.kernels.ll | FileCheck %s

#include <sycl/sycl.hpp>

// Ids that are asked for as in CUDA are still global ones, so up to 64 groups are joined.
// CHECK-LABEL: define {{.*}}joined{{.*}}.flat16(
// CHECK: @llvm.umin.i64({{.*}}, i64 64)
void joined(sycl::queue &queue, sycl::nd_range<1> space, float *data) {
  queue.parallel_for(space, [=](sycl::nd_item<1> item) {
    const int id = item.get_group(0) * item.get_local_range(0) + item.get_local_id(0);
    data[id] *= 2;
  });
}

// CHECK-LABEL: define {{.*}}apart{{.*}}.flat16(
// CHECK-NOT: @llvm.umin.i64({{.*}}, i64 64)
// CHECK: ret void
void apart(sycl::queue &queue, sycl::nd_range<1> space, float *data) {
  queue.parallel_for(
      space, [=](sycl::nd_item<1> item) { data[item.get_global_id(0)] = item.get_local_id(0); });
}

// REMARK: 'turned{{.*}} runs 16 wide along dimension 0,
// CHECK-LABEL: define {{.*}}turned{{.*}}.rows16(
// CHECK-NOT: @llvm.masked.{{gather|scatter}}
// CHECK: ret void
void turned(sycl::queue &queue, sycl::nd_range<2> space, float *data, std::size_t pitch) {
  queue.parallel_for(space, [=](sycl::nd_item<2> item) {
    data[item.get_global_id(1) * pitch + item.get_global_id(0)] *= 2;
  });
}

// A transposition gains nothing by it.
// REMARK: 'mirrored{{.*}} runs 16 wide,
void mirrored(sycl::queue &queue, sycl::nd_range<2> space, float *out, const float *in,
              std::size_t pitch) {
  queue.parallel_for(space, [=](sycl::nd_item<2> item) {
    const sycl::id<2> id = item.get_global_id();
    out[id[0] * pitch + id[1]] = in[id[1] * pitch + id[0]];
  });
}

// Sub-groups bind these lanes to the flat variant. They are adjacent if the groups are one item wide.
// CHECK-LABEL: define {{.*}}upright{{.*}}.flat32(
// CHECK: @llvm.prefetch
// CHECK: @llvm.masked.load.v32f32
// CHECK-LABEL: define {{.*}}pitched{{.*}}.flat32(
// CHECK: call {{.*}} @llvm.masked.load.v32i32
void upright(sycl::queue &queue, sycl::nd_range<2> space, const float *in, float *out, int count) {
  queue.parallel_for(space, [=](sycl::nd_item<2> item) {
    float sum = 0;
    for (int i = item.get_local_id(0); i < count; i += item.get_local_range(0))
      sum += in[i];
    *out = sycl::reduce_over_group(item.get_sub_group(), sum, sycl::plus<>());
  });
}

void pitched(sycl::queue &queue, sycl::nd_range<2> space, const float *in, float *out, int pitch) {
  queue.parallel_for(space, [=](sycl::nd_item<2> item) {
    const int x = item.get_local_id(0);
    const int y = item.get_local_id(1);
    *out = sycl::reduce_over_group(item.get_sub_group(), in[y * pitch + x], sycl::plus<>());
  });
}
