// RUN: %{extract} 2>&1 | FileCheck %s --implicit-check-not=warning
// RUN: cat %{kernel-ir} | FileCheck %s --check-prefix=IR

#include "launch.hpp"

#include <scythe/abi/builtins.hpp>
#include <sycl/aspects.hpp>

using sycl::aspect;

[[sycl::device_has(aspect::fp64)]] double listed(double x) { return x * 3; }

// CHECK-DAG: require_aspects.cpp:[[#@LINE+1]]:1: warning: 'unlisted' uses aspect::fp64, which its device_has attribute does not list
[[sycl::device_has(aspect::fp16)]] float unlisted(float x) { return listed(x); }

// CHECK-DAG: warning: 'narrows' uses aspect::fp16
[[sycl::device_has()]] int narrows(float x) { return __scythe_float_to_half(x); }

// CHECK-DAG: warning: 'counts' uses aspect::atomic64
[[sycl::device_has()]] void counts(long *total) {
  using namespace scythe::abi;
  __scythe_atomic(total, 1, Atomic::add, Scalar::i64, Order::relaxed, Scope::device);
}

// Bits 5 and 6, from two calls deep, and bit 74.
// IR: "scythe-aspects-0"="96" "scythe-aspects-1"="1024"
void run(float *out) {
  sycl::launch([=](int i) [[sycl::device_has(aspect::ext_oneapi_virtual_mem, aspect::fp64)]] {
    out[i] = unlisted(out[i]);
  });
}
