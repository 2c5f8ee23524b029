// RUN: %{extract} && FileCheck %s --implicit-check-not='= external' < %{kernel-ir}
// RUN: %{compile} -fsycl-targets=none -O0 -S -emit-llvm -o - | FileCheck %s --check-prefix=HOST

#include "launch.hpp"

sycl::device_global<int[4]> zeros;
struct Settings {
  static inline sycl::device_global<int> limit{42};
};
int key;

// HOST: @scythe.initial_value = private constant {{.*}} { i32 42 }
// HOST: @scythe.globals = {{.*}} { ptr @zeros, ptr null, i64 16 }, {{.*}} { ptr @_ZN8Settings5limitE, ptr @scythe.initial_value, i64 4 }]

// CHECK-DAG: call ptr @__scythe_device_global(i32 0)
// CHECK-DAG: call ptr @__scythe_device_global(i32 1)
// CHECK-DAG: call ptr @__scythe_group_memory(ptr @group_memory_key, i64 64, i64 4)
// CHECK-DAG: define void @run_globals_kernel({{.*}}) [[GLOBALS:#[0-9]+]]
// CHECK-DAG: define void @run_local_kernel({{.*}}) [[LOCAL:#[0-9]+]]
// CHECK-DAG: attributes [[GLOBALS]] = {{.*}} "scythe-global-count"="2"
// CHECK-DAG: attributes [[LOCAL]] = {{.*}} "scythe-global-count"="0"
void run() {
  sycl::launch<class globals>([](int) { zeros.value[2] = Settings::limit.value; });
  sycl::launch<class local>(
      [](int i) { static_cast<int *>(__scythe_group_memory(&key, 64, 4))[i] = i; });
}
