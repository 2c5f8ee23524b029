// RUN: rm -rf %t && mkdir %t
// RUN: %scythe -c %s -o %t/out.o -fsycl-targets=nvptx64-nvidia-cuda,x86-64-v3 \
// RUN:   -fscythe-save-kernels=%t
// RUN: %ptx %t/hierarchical.kernels.ll | FileCheck %s

#include <sycl/sycl.hpp>

// Each work-item is a thread, and variables at work-group scope are in shared memory.
// CHECK-LABEL: ==
// CHECK-NOT: .local
// CHECK:     %tid.x
// CHECK-NOT: .local
// CHECK:     st.shared
// CHECK:     bar.sync
// CHECK:     ld.shared
// CHECK:     st.global
void reverse(sycl::handler &commands, int *data) {
  commands.parallel_for_work_group(sycl::range(9), sycl::range(64), [=](sycl::group<1> g) {
    int tile[64];
    int first;
    g.parallel_for_work_item([&](sycl::h_item<1> it) {
      tile[it.get_local_id(0)] = data[it.get_global_id(0)];
      if (it.get_local_id(0) == 0)
        first = tile[0];
    });
    g.parallel_for_work_item([&](sycl::h_item<1> it) {
      data[it.get_global_id(0)] = tile[63 - it.get_local_id(0)] - first;
    });
  });
}

// Too large for shared memory, so the leader keeps it and does all the work.
// CHECK-LABEL: ==
// CHECK-NOT: bar.sync
// CHECK:     st.local
// CHECK-NOT: bar.sync
void large(sycl::handler &commands, int *data) {
  commands.parallel_for_work_group(sycl::range(9), sycl::range(64), [=](sycl::group<1> g) {
    int table[10'000];
    g.parallel_for_work_item([&](sycl::h_item<1> it) { table[data[it.get_local_id(0)]] = 1; });
    data[0] = table[data[0]];
  });
}
