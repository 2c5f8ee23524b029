// gdb stops inside kernels, prints their variables, and follows one work-item across a barrier.
//
// REQUIRES: gdb
// RUN: %scythe -O0 -g -fsycl-targets=x86-64-v3 %s -o %t
// RUN: sed -n 's|^// GDB: ||p' %s > %t.gdb
// RUN: env SCYTHE_THREADS=1 gdb -nx -batch -x %t.gdb %t 2>&1 | FileCheck %s

#include <sycl/group_barrier.hpp>
#include <sycl/local_accessor.hpp>
#include <sycl/usm.hpp>

int main() {
  sycl::queue queue(sycl::property::queue::in_order{});
  int *data = sycl::malloc_shared<int>(16, queue);
  const int factor = data != nullptr ? 3 : 0;
  queue.parallel_for(sycl::range<1>(16), [=](sycl::id<1> id) {
    const int i = id[0];
    const int scaled = i * factor;
    data[i] = scaled;
  });
  queue.submit([&](sycl::handler &handler) {
    const sycl::local_accessor<int> tile(8, handler);
    handler.parallel_for(sycl::nd_range<1>(16, 8), [=](sycl::nd_item<1> item) {
      const int i = item.get_global_id(0);
      int *shared = &tile[0];
      shared[i % 8] = data[i];
      sycl::group_barrier(item.get_group());
      const int mirrored = shared[7 - i % 8];
      data[i] = mirrored;
    });
  });
  queue.wait();
  return data[0] == 21 ? 0 : 1;
}

// GDB: break gdb.cpp:19 if i == 5
// GDB: run
// CHECK: Breakpoint 1{{.*}} at {{.*}}gdb.cpp:19
// GDB: print scaled
// CHECK: $1 = 15
// GDB: print factor
// CHECK: $2 = 3

// GDB: break gdb.cpp:27 if i == 10
// GDB: continue
// CHECK: Breakpoint 2{{.*}} at {{.*}}gdb.cpp:27
// GDB: next
// CHECK: {{^}}28 const int mirrored
// GDB: next
// GDB: info locals
// CHECK: i = 10
// CHECK: mirrored = 39
// GDB: print *shared@8
// CHECK: $3 = {24, 27, 30, 33, 36, 39, 42, 45}
// GDB: print (long)__scythe_local_id(0)
// CHECK: $4 = 2
// GDB: backtrace
// CHECK: #0 {{.*}} at {{.*}}gdb.cpp:29
// CHECK: in scythe::backend::cpu::WorkGroup::run_items
// GDB: kill
