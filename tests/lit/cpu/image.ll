; RUN: %scythe-lower --target=x86-64-v4 --image-symbol=one --skip=skipped %s -o %t.one.s
; RUN: %scythe-lower --target=x86-64-v3 --image-symbol=two %s -o %t.two.s
; RUN: FileCheck %s < %t.one.s

; Two images can stand in one file, and text that looks like a label stays as it is.
; RUN: cat %t.one.s %t.two.s | llvm-mc -triple=x86_64 -filetype=obj -o %t.o
; CHECK-NOT: .file
; CHECK: .Lone.str:
; CHECK-NEXT: .asciz "a .Label"

; The table has a null row for a kernel that was left out.
; CHECK: {{^}}one:
; CHECK-NEXT: .zero 24
; CHECK-NEXT: .quad prints.run.one

@str = private constant [9 x i8] c"a .Label\00"

define void @skipped(ptr %closure) "scythe-kernel"="single_task" {
  ret void
}

define void @prints(ptr %closure) "scythe-kernel"="single_task" {
  call i32 (ptr, ...) @printf(ptr @str)
  ret void
}

declare i32 @printf(ptr, ...)
