// What looks impossible, but proves to be constant or dead, is no obstacle.
// DEFINE: %{check} = FileCheck %s --implicit-check-not=rand --implicit-check-not=@_ZTI < %{kernel-ir}
// RUN: %{extract} && %{check}
// RUN: %{extract} -O0 && %{check}

#include "launch.hpp"

#include <cstdlib>

int twice(int x) { return 2 * x; }
int thrice(int x) { return 3 * x; }
int apply(int (*function)(int), int x) { return function(x); }
int noisy(int x, bool adds_noise) { return adds_noise ? x + std::rand() : x; }

struct Shape {
  virtual int sides() const = 0;
};
struct Square : Shape {
  int sides() const override { return 4; }
};
int sides_of(const Shape &shape) { return shape.sides(); }

struct Policy {
  int limit() { return 7; }
} policy;

// CHECK-DAG: define void @run_pointers_kernel
// CHECK-DAG: define void @run_dead_kernel
// CHECK-DAG: define void @run_overrider_kernel
// CHECK-DAG: define void @run_stateless_kernel
// CHECK-NOT: run_live_kernel
void run(int *out) {
  sycl::launch<class pointers>([=](int i) { out[i] = apply(twice, i) + apply(thrice, i); });
  sycl::launch<class dead>([=](int i) { out[i] = noisy(i, false); });
  sycl::launch<class live>([=](int i) { out[i] = noisy(i, true); });
  sycl::launch<class overrider>([=](int i) { out[i] = sides_of(Square()); });
  sycl::launch<class stateless>([=](int i) { out[i] = policy.limit(); });
}
