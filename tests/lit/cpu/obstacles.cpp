// RUN: not %scythe -Werror=scythe-fallback -c %s -o %t.o 2>&1 | FileCheck %s
// RUN: %scythe -Werror=scythe-fallback -DLEADER_ONLY -c %s -o %t.o

#include <sycl/sycl.hpp>

void launch(sycl::queue &queue, int *cells) {
  queue.parallel_for(sycl::nd_range<1>(64, 64), [=](sycl::nd_item<1> item) {
    const int total = sycl::reduce_over_group(item.get_sub_group(), cells[2], sycl::plus<>());
#ifdef LEADER_ONLY
    if (!item.get_sub_group().leader())
      return;
#endif
    const sycl::atomic_ref<int, sycl::memory_order::acq_rel, sycl::memory_scope::device> lock(
        *cells);
    // CHECK: .cpp:[[@LINE+1]]:{{.*}} error: kernel uses sub-groups and takes a spin lock
    while (lock.exchange(1) != 0)
      ;
    cells[1] += total;
    lock.store(0);
  });
}

#ifndef LEADER_ONLY
void misuse(sycl::queue &queue) {
  queue.parallel_for(64, [](sycl::id<1>) {
    // CHECK: .cpp:[[@LINE+1]]:{{.*}} error: kernel waits at a work-group barrier, which needs
    sycl::group_barrier(sycl::ext::oneapi::this_work_item::get_work_group<1>());
  });
}
#endif
