// RUN: rm -rf %t && mkdir %t
// RUN: %scythe -c %s -o %t/out.o -fsycl-targets=nvptx64-nvidia-cuda -fscythe-save-kernels=%t
// RUN: %ptx %t/group_sums.kernels.ll | FileCheck %s

#include <sycl/sycl.hpp>

// The totals of eight sub-groups are read at a time.
// CHECK-LABEL:   == {{.*}}reals
// CHECK:         bar.sync
// CHECK-COUNT-4: ld.shared.v4.b32
// CHECK-NOT:     ld.shared
// CHECK:         bar.sync
void reals(sycl::queue &queue, float *data) {
  queue.parallel_for(sycl::nd_range<1>(256, 256), [=](sycl::nd_item<1> item) {
    float &own = data[item.get_global_id(0)];
    own = sycl::reduce_over_group(item.get_group(), own, sycl::plus<float>());
  });
}

// One instruction combines them all.
// CHECK-LABEL: == {{.*}}integers{{.*}} sm_80
// CHECK:       redux.sync.add
// CHECK:       bar.sync
// CHECK:       redux.sync.add
void integers(sycl::queue &queue, int *data) {
  queue.parallel_for(sycl::nd_range<1>(256, 256), [=](sycl::nd_item<1> item) {
    int &own = data[item.get_global_id(0)];
    own = sycl::reduce_over_group(item.get_group(), own, sycl::plus<int>());
  });
}

// A reduction's own loop is left for `ptxas` to unroll further. The one over groups stays as it is.
// CHECK-LABEL:    == {{.*}}dot
// CHECK-COUNT-16: ld.global.b64
// CHECK-NOT:      ld.global
// CHECK:          atom
// CHECK:          .pragma "nounroll"
// CHECK-NEXT:     ld.global.b64
// CHECK-NOT:      ld.global
// CHECK:          bar.sync
void dot(sycl::queue &queue, double *sum, const double *a, const double *b, std::size_t count) {
  queue.parallel_for(sycl::range<1>(count), sycl::reduction(sum, sycl::plus<double>()),
                     [=](sycl::id<1> i, auto &total) { total += a[i] * b[i]; });
}
