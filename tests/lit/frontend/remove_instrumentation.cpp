// DEFINE: %{check} = FileCheck %s --implicit-check-not='{{declare.*(ubsan|_chk|instrprof|cyg)}}' \
// DEFINE:   --implicit-check-not=sanitize_ < %{kernel-ir}
// RUN: %{extract} -fsanitize=undefined,address && %{check}
// RUN: %{extract} -fsanitize=undefined -fno-sanitize-recover=all && %{check}
// RUN: %{extract} -fsanitize=thread -ftrapv && %{check}
// RUN: %{extract} -fprofile-instr-generate -fcoverage-mapping && %{check}
// RUN: %{extract} --coverage -pg -finstrument-functions && %{check}
// RUN: %{extract} -D_FORTIFY_SOURCE=2 && %{check}
// RUN: %{extract} -fno-builtin && %{check}

#include "launch.hpp"

#include <cstdio>
#include <cstring>

struct Shape {
  virtual int sides() const { return 0; }
  int size = 1;
};

// CHECK-DAG: define void @run_line{{[0-9]+}}_kernel
// CHECK-DAG: call i32 (ptr, ...) @printf(ptr
// CHECK-DAG: call void @llvm.memmove
void run(int *out, const Shape *shape) {
  sycl::launch([=](int i) {
    std::memmove(out, out + 1, i);
    std::printf("%d\n", out[i] / i + shape->size);
  });
}
