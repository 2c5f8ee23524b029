; RUN: %after optimise-scalars %s | FileCheck %s

; `#pragma unroll` does not make a hundred copies of a body.
; CHECK-LABEL: define {{.*}} @long_loop(
; CHECK: phi i64
; CHECK: store float
; CHECK-NOT: store float
define void @long_loop(ptr %closure) "scythe-kernel"="range" "scythe-closure-size"="8" {
entry:
  %data = load ptr, ptr %closure
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %element = getelementptr float, ptr %data, i64 %i
  %x = load float, ptr %element
  %y = fmul float %x, %x
  store float %y, ptr %element
  %next = add i64 %i, 1
  %goes_on = icmp ult i64 %next, 100
  br i1 %goes_on, label %loop, label %end, !llvm.loop !0
end:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.enable"}
