// RUN: %{extract} && FileCheck %s < %{kernel-ir}
// RUN: %{compile} -fsycl-targets=none -O0 -S -emit-llvm -o - | FileCheck %s --check-prefix=HOST

#include "launch.hpp"

int fallback;

inline int *allocate() {
  return static_cast<int *>(__scythe_group_memory(__scythe_call_key(&fallback), 64, 4));
}

// Two calls get two keys, and the call in the loop only one.
// CHECK-DAG: @group_memory_key = internal
// CHECK-DAG: @group_memory_key.{{[0-9]+}} = internal
// CHECK-NOT: @group_memory_key.{{[0-9]+}} = internal

// The original keeps its fallback, for whatever calls it through a pointer.
// HOST-NOT: call {{.*}} @__scythe_call_key
// HOST: call ptr @__scythe_group_memory(ptr {{.*}}@fallback
// HOST-COUNT-2: call ptr @__scythe_group_memory(ptr {{.*}}@call_key
// HOST-NOT: call ptr @__scythe_group_memory
void run() {
  sycl::launch<class twice>([](int i) {
    allocate()[i] = 1;
    for (int k = 0; k < i; ++k)
      allocate()[k] = 2;
  });
}
