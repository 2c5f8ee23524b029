; RUN: %ptx %s | FileCheck %s

@format = private constant [9 x i8] c"%zu%%z%f\00"
@message = private constant [4 x i8] c"bad\00"
declare i32 @printf(ptr, ...)
declare void @__scythe_raise(ptr)

; The format becomes "%llu%%z%f".
; CHECK-LABEL: == prints
; CHECK: {37, 108, 108, 117, 37, 37, 122, 37, 102}
; CHECK: vprintf
define void @prints(ptr %closure) "scythe-kernel"="single_task" {
  call i32 (ptr, ...) @printf(ptr @format, i64 1, double 2.0)
  ret void
}

; CHECK-LABEL: == raises sm_75 words=0x200
; CHECK-NOT: trap
; CHECK: atom.relaxed.sys.global.exch.b32
; CHECK-NOT: trap
; CHECK: exit
define void @raises(ptr %closure) "scythe-kernel"="single_task" {
  call void @__scythe_raise(ptr @message)
  unreachable
}
