// RUN: %{extract}
// RUN: FileCheck %s --implicit-check-not=host_only --implicit-check-not=" alias " < %{kernel-ir}
// RUN: %{compile} -fsycl-targets=none -S -emit-llvm -o - | FileCheck %s --check-prefix=HOST

#include "launch.hpp"

void host_only();
int host_only_counter;
asm(".set host_only_symbol, 1");

constexpr int primes[] = {2, 3, 5, 7};

struct Point {
  explicit Point(int x);
  int x;
};
Point::Point(int x) : x(x) {}

inline bool on_device() { return __scythe_is_lowered(); }

// CHECK-DAG: @_ZL6primes = internal {{.*}}constant [4 x i32] [i32 2, i32 3, i32 5, i32 7]
// CHECK-DAG: define internal void @_ZN5PointC2Ei(
// CHECK-DAG: !{!"int",
void run(int *out) {
  sycl::launch([=](int i) {
    if (!on_device()) {
      host_only();
      ++host_only_counter;
    }
    out[i] = Point(primes[i]).x;
  });
}

// HOST: define {{.*}} @_Z5wherev()
// HOST-NEXT: ret i1 false
bool where() { return __scythe_is_lowered(); }
