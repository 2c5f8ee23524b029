// RUN: %{extract} -D_GLIBCXX_ASSERTIONS
// RUN: FileCheck %s --implicit-check-not=invoke --implicit-check-not=personality \
// RUN:   --implicit-check-not=__cxa --implicit-check-not=basic_string < %{kernel-ir}
// RUN: %{compile} -fsycl-targets=none -O0 -S -emit-llvm -o - | FileCheck %s --check-prefix=HOST

#include "launch.hpp"

#include <array>
#include <cassert>
#include <cstdlib>
#include <stdexcept>

// CHECK-DAG: remove_exceptions.cpp:[[# @LINE + 3]]: assertion 'x > 0' failed in int positive(int)\00"
// HOST-LABEL: define {{.*}} @_Z8positivei(
// HOST: call void @__scythe_assert_fail(
int positive(int x) { return assert(x > 0), x; }

// HOST-LABEL: define {{.*}} @_Z11on_the_hosti(
// HOST: call void @__assert_fail(
void on_the_host(int x) { assert(x > 0); }

void run(int *out) {
  sycl::launch([=](int i) {
    // CHECK-DAG: c"remove_exceptions.cpp:[[# @LINE + 2]]: the kernel threw 'std::runtime_error'\00"
    if (i == 1)
      throw std::runtime_error("item " + std::to_string(i));
    // CHECK-DAG: the kernel called 'abort'
    if (i == 2)
      std::abort();
    // CHECK-DAG: the kernel called 'std::terminate'
    if (i == 3)
      std::terminate();
    // CHECK-DAG: the kernel trapped
    if (i == 4)
      __builtin_trap();
    // CHECK-DAG: the kernel threw 'std::out_of_range'
    // CHECK-DAG: assertion '__n < this->size()' failed in
    std::array<int, 8> table{};
    try {
      out[i] = positive(table.at(i) + table[out[0]]);
    } catch (...) {
      std::rand();
    }
  });
}

// CHECK-DAG: declare void @__scythe_raise(ptr)
// CHECK-DAG: "scythe-flags"="8"
