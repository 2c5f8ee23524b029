// Only a kernel whose lanes may come to a masked operation by different ways is restructured.
//
// RUN: rm -rf %t && mkdir %t
// RUN: %scythe -c %s -o %t/out.o -fsycl-targets=x86-64-v4 -fscythe-save-kernels=%t
// RUN: %scythe-lower --target=x86-64-v4 --print-step=gather-lanes %t/meetings.kernels.ll -o %t/image \
// RUN:   2>&1 | FileCheck %s --implicit-check-not=hub.dispatch:

#include <scythe/compat/intrinsics/warps.hpp>
#include <sycl/sycl.hpp>

using scythe::compat::experimental::shift_sub_group_left;

// Lanes that skip the first shuffle come to a barrier before they come to the second.
// CHECK-LABEL: define {{.*}}Guarded
struct Guarded {
  void operator()(sycl::nd_item<1> item) const {
    int &x = data[item.get_global_id(0)];
    if (x > 0)
      x = shift_sub_group_left(mask, item.get_sub_group(), x, 1);
    sycl::group_barrier(item.get_group());
    x = shift_sub_group_left(~0U, item.get_sub_group(), x, 2);
  }
  int *data;
  unsigned mask;
};

// CHECK-LABEL: define {{.*}}Branches
// CHECK: hub.dispatch:
// CHECK-LABEL: define {{.*}}Branches
// CHECK: hub.dispatch:
struct Branches {
  void operator()(sycl::nd_item<1> item) const {
    int &x = data[item.get_global_id(0)];
    x = x > 0 ? shift_sub_group_left(~0U, item.get_sub_group(), x, 1)
              : -shift_sub_group_left(~0U, item.get_sub_group(), 2, 1);
  }
  int *data;
};

void launch(sycl::queue &queue, int *data, unsigned mask) {
  queue.parallel_for(sycl::nd_range<1>(64, 64), Guarded{data, mask});
  queue.parallel_for(sycl::nd_range<1>(64, 64), Branches{data});
}
