; RUN: %scythe-lower %s --target=sm_75 --print-step=request-unrolling -o %t | FileCheck %s

; CHECK: br i1 %again, label %loop, label %exit, !llvm.loop
; CHECK: !"llvm.loop.unroll.enable"
define void @steps_through_an_array(ptr %closure) "scythe-kernel"="single_task" "scythe-closure-size"="8" {
start:
  %array = alloca [16 x i64]
  %data = load ptr, ptr %closure
  br label %loop
loop:
  %i = phi i64 [ 0, %start ], [ %next, %loop ]
  %slot = getelementptr inbounds i64, ptr %array, i64 %i
  %value = load volatile i64, ptr %data
  store i64 %value, ptr %slot
  %next = add nuw i64 %i, 1
  %again = icmp ult i64 %next, 16
  br i1 %again, label %loop, label %exit
exit:
  %first = load i64, ptr %array
  store i64 %first, ptr %data
  ret void
}
