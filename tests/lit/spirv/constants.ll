; RUN: %spirv %s | FileCheck %s

; The pool's address and the outbox's reach a called function as parameters.
; CHECK: module words=0x600
; CHECK: OpFunctionEnd
; CHECK-NEXT: OpFunction
; CHECK-NEXT: OpFunctionParameter %ulong
; CHECK-COUNT-2: OpFunctionParameter %_ptr_Generic_uchar
; CHECK: constants 10000000000000001100000000000000616200
; CHECK-NEXT: relocations 0 8
@text = private constant [3 x i8] c"ab\00"
@table = private constant [2 x ptr] [ptr @text, ptr getelementptr (i8, ptr @text, i64 1)]

define void @prints(ptr %closure) "scythe-kernel"="single_task" "scythe-closure-size"="8" {
  %index = load i64, ptr %closure
  call void @print_entry(i64 %index)
  ret void
}

define internal void @print_entry(i64 %index) noinline {
  %entry = getelementptr ptr, ptr @table, i64 %index
  %format = load ptr, ptr %entry
  call i32 (ptr, ...) @printf(ptr %format, i64 %index)
  ret void
}

declare i32 @printf(ptr, ...)
