; RUN: %scythe-lower --target=spirv --verify-steps %s -o %t --report=- | FileCheck %s
; RUN: %spirv %s | FileCheck %s --check-prefix IMAGE

; CHECK-DAG: calls 'j0', which OpenCL's library lacks
; CHECK-DAG: uses 'long double', which SPIR-V lacks; use 'double'
; IMAGE-COUNT-1: module
; IMAGE-NOT: module
define void @bessel(ptr %closure) "scythe-kernel"="single_task" "scythe-closure-size"="8" {
  %data = load ptr, ptr %closure
  %x = load double, ptr %data
  %y = call double @j0(double %x)
  store double %y, ptr %data
  ret void
}

define void @extended(ptr %closure) "scythe-kernel"="single_task" "scythe-closure-size"="8" {
  %data = load ptr, ptr %closure
  store x86_fp80 0xK3FFF8000000000000000, ptr %data
  ret void
}

define void @fine(ptr %closure) "scythe-kernel"="single_task" "scythe-closure-size"="8" {
  ret void
}

declare double @j0(double)
