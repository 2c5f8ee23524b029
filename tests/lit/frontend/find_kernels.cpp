// RUN: %{extract}
// RUN: FileCheck %s < %{kernel-ir}
// RUN: %{compile} -fsycl-targets=none -O0 -S -emit-llvm -o - | not grep 'call.*__scythe_mark_kernel'

#include "launch.hpp"

using scythe::abi::KernelKind;

namespace physics {
template <typename T> class step;
}
struct Scale {
  void operator()(int) const {}
};

// CHECK-DAG: define void @physics_step_kernel(ptr {{.*}}) [[RANGE:#[0-9]+]]
// CHECK-DAG: define void @physics_step_kernel_2(
// CHECK-DAG: define void @run_caf_kernel(
// CHECK-DAG: define void @run_line[[# @LINE + 8]]_kernel(
// CHECK-DAG: define void @Scale_kernel(
// CHECK-DAG: attributes [[RANGE]] = {{.*}}"scythe-closure-alignment"="8" "scythe-closure-size"="16" "scythe-dimensions"="3" {{.*}}"scythe-kernel"="range"
// CHECK-NOT: Scale_kernel_2
void run(double *out, int n) {
  sycl::launch<physics::step<float>, KernelKind::range, 3>([=](int i) { out[i] = n; });
  sycl::launch<physics::step<double>>([](int) {});
  sycl::launch<class café>([](int) {});
  sycl::launch([](int) {});
  sycl::launch(Scale{});
  sycl::launch(Scale{});
}
