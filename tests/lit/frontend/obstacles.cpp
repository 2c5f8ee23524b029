// RUN: %{compile} -c -o %t.o -Wno-vla 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: %{compile} -c -o %t.o -Wno-vla -O0 -g 2>&1 | FileCheck %s --implicit-check-not=warning:

#include "launch.hpp"

#include <cstdarg>
#include <cstdlib>
#include <emmintrin.h>
#include <typeinfo>

int elsewhere(int);
int counter;
const int seed = std::rand();
extern const int table[];
thread_local int mine;
sycl::device_global<int> total;
constexpr int *addresses[] = {nullptr, &total.value};

struct Shape {
  virtual int sides() const;
};

// CHECK-DAG: :[[# @LINE + 1]]:{{.*}} warning: kernel calls 'fibonacci' recursively
int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

int second(int first, ...) {
  std::va_list rest;
  // CHECK-DAG: :[[# @LINE + 1]]:{{.*}} warning: kernel takes C variable arguments
  va_start(rest, first);
  return va_arg(rest, int);
}

void run(int *out, int (*function)(int), const Shape *shape, int **kept) {
  sycl::launch([=](int i) { out[i] = fibonacci(i); });
  sycl::launch([=](int i) { out[i] = second(0, i); });
  // CHECK-DAG: :[[# @LINE + 1]]:38: warning: kernel calls 'elsewhere', which has no definition that a device can use [-Wscythe-fallback]
  sycl::launch([=](int i) { out[i] = elsewhere(i); });
  // CHECK-DAG: :[[# @LINE + 1]]:{{.*}} warning: kernel calls a virtual function or a function pointer
  sycl::launch([=](int i) { out[i] = function(i); });
  // CHECK-DAG: :[[# @LINE + 1]]:{{.*}} warning: kernel calls a virtual function or a function pointer
  sycl::launch([=](int i) { out[i] = shape->sides(); });
  // CHECK-DAG: :[[# @LINE + 1]]:{{.*}} warning: kernel uses the global variable 'counter', which can change
  sycl::launch([=](int i) { out[i] = counter; });
  // CHECK-DAG: :[[# @LINE + 1]]:{{.*}} warning: kernel uses the global variable 'seed', {{.*}} initialised at run time
  sycl::launch([=](int i) { out[i] = seed; });
  // CHECK-DAG: :[[# @LINE + 1]]:{{.*}} warning: kernel uses 'table', whose value is in another file
  sycl::launch([=](int i) { out[i] = table[i]; });
  // CHECK-DAG: :[[# @LINE + 1]]:{{.*}} warning: kernel uses 'mine', which is thread_local
  sycl::launch([=](int i) { out[i] = mine; });
  // CHECK-DAG: :[[# @LINE + 1]]:{{.*}} warning: kernel uses 'addresses', which holds the address of a device_global
  sycl::launch([=](int i) { out[i] = *addresses[i]; });
  // CHECK-DAG: :[[# @LINE + 1]]:{{.*}} warning: kernel uses inline assembly
  sycl::launch([=](int) { asm volatile("pause"); });
  // CHECK-DAG: :[[# @LINE + 1]]:{{.*}} warning: kernel uses the host processor's intrinsic 'llvm.x86.sse2.lfence'
  sycl::launch([=](int) { _mm_lfence(); });
  // CHECK-DAG: :[[# @LINE + 1]]:{{.*}} warning: kernel calls 'operator new', but devices have no heap
  sycl::launch([=](int i) { kept[i] = new int; });
  // CHECK-DAG: :[[# @LINE + 1]]:{{.*}} warning: kernel calls 'malloc', but devices have no heap
  sycl::launch([=](int i) { kept[i] = static_cast<int *>(std::malloc(4)); });
  // CHECK-DAG: :[[# @LINE + 1]]:{{.*}} warning: kernel uses 'typeid' or 'dynamic_cast'
  sycl::launch([=](int i) { out[i] = typeid(*shape) == typeid(int); });
  // CHECK-DAG: :[[# @LINE + 1]]:{{.*}} warning: kernel calls '__scythe_group_memory' with a variable where it needs a constant
  sycl::launch([=](int i) { kept[i] = static_cast<int *>(__scythe_group_memory(&counter, i, 4)); });
  sycl::launch([=](int i) {
    // CHECK-DAG: :[[# @LINE + 1]]:{{.*}} warning: kernel makes an array whose size is not known
    volatile int scratch[i];
    out[i] = scratch[out[0]];
  });
}
