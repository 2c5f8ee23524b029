// RUN: %{compile} -c -o %t.o 2>&1 | FileCheck %s --implicit-check-not=note:
// RUN: %{compile} -c -o %t.o -O0 2>&1 | FileCheck %s --implicit-check-not=note:
// RUN: %{compile} -S -emit-llvm -o - -w | FileCheck %s --check-prefix=STORED

// Whether it is a warning or an error.
// RUN: not %{compile} -c -o %t.o -Werror=scythe-fallback 2>&1 | FileCheck %s --check-prefix=PROMOTED
// RUN: not %{compile} -c -o %t.o -fsycl-targets=nvptx64-nvidia-cuda 2>&1 | FileCheck %s --check-prefix=NAMED
// RUN: %{compile} -c -o %t.o -Wno-scythe-fallback 2>&1 | count 0
// RUN: %{compile} -c -o %t.o -Werror -Wno-error=scythe-fallback 2>&1 | FileCheck %s
// PROMOTED: error: kernel calls 'rand', {{.*}} can use [-Werror,-Wscythe-fallback]
// NAMED: error: kernel calls 'rand', {{.*}} can use{{$}}

#include "launch.hpp"

#include <cstdlib>
#include <vector>

// CHECK: call_chain.cpp:[[# @LINE + 1]]:22: warning: kernel calls 'rand', which has no definition that a device can use
int noise() { return std::rand(); }

namespace image {
// CHECK: call_chain.cpp:[[# @LINE + 1]]:50: note: called from 'noise', which is called here
template <typename T> T jitter(T x) { return x + noise(); }
} // namespace image

void run(int *out, std::vector<int> *list) {
  // CHECK: call_chain.cpp:[[# @LINE + 1]]:38: note: called from 'image::jitter', in the kernel launched here
  sycl::launch([=](int i) { out[i] = image::jitter(i); });

  // The place is the user's own line, however deep in a library the cause is.
  // CHECK: call_chain.cpp:[[# @LINE + 2]]:35: warning: kernel calls 'operator new'
  // CHECK: call_chain.cpp:[[# @LINE + 1]]:35: note: called from 'std::vector::reserve', in the kernel launched here
  sycl::launch([=](int i) { list->reserve(i); });
}

// STORED: c"call_chain.cpp:{{[0-9:]+}} kernel calls 'rand', which has no definition that a device can use; call_chain.cpp:{{[0-9:]+}} called from 'noise',
