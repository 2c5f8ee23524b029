// RUN: %{with-stand-in} -S -emit-llvm -O0 -o %t.ll 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: FileCheck %s --check-prefix=IMAGE < %t.ll
// RUN: %{with-stand-in} -c -o %t.o -Wno-scythe-fallback -Rpass=scythe 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REMARK
// RUN: rm %t.tools/scythe-lower
// RUN: %{compile} -fplugin-arg-scythe-tools=%t.tools -c -o %t.o 2>&1 | FileCheck %s --check-prefix=ABSENT
// RUN: not %{compile} -fplugin-arg-scythe-colour=red -fsyntax-only 2>&1 | FileCheck %s --check-prefix=ARGUMENT

#include "launch.hpp"

// ABSENT: warning: kernel could not be compiled{{.*}}scythe-lower
// ARGUMENT: error: Scythe's plugin has no argument 'colour=red'
// IMAGE: c"run_first_kernel run_refused_kernel run_last_kernel\00"
void run() {
  // REMARK: :[[# @LINE + 2]]:{{.*}} remark: kernel 'run::first' for x86-64-v3: 32 lanes [-Rpass=scythe]
  // REMARK: :[[# @LINE + 1]]:{{.*}} remark: kernel 'run::first' for x86-64-v4: 32 lanes [-Rpass=scythe]
  sycl::launch<class first>([](int) {});
  // CHECK: :[[# @LINE + 1]]:{{.*}} warning: kernel could not be compiled, by a fault in Scythe: LLVM ERROR: cannot select (for sm_75, spirv) [-Wscythe-fallback]
  sycl::launch<class crashes>([](int) {});
  // CHECK: :[[# @LINE + 1]]:{{.*}} warning: kernel uses what it should not (for x86-64-v3, x86-64-v4) [-Wscythe-fallback]
  sycl::launch<class refused>([](int) {});
  sycl::launch<class last>([](int) {});
}
