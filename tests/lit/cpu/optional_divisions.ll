; RUN: %scythe-lower --target=x86-64-v4 --verify-steps -o - %s | FileCheck %s

; A uniform division that is seldom wanted is jumped over, not done and then dropped.
; CHECK-LABEL: {{^}}binomial.rows
; CHECK-NOT: vdivss{{.*}}%k
; CHECK-NOT: vmovss{{.*}}%k
; CHECK: vdivss
; CHECK-NOT: {{vdivss|vmovss}}{{.*}}%k
; CHECK: .cfi_endproc
define void @binomial(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %n.field = getelementptr i8, ptr %closure, i64 8
  %n = load i32, ptr %n.field
  %k.field = getelementptr i8, ptr %closure, i64 12
  %k = load i32, ptr %k.field
  br label %loop
loop:
  %i = phi i32 [ 1, %0 ], [ %next, %loop ]
  %weight = phi float [ 1.0, %0 ], [ %chosen, %loop ]
  %left = phi i32 [ %k, %0 ], [ %fewer, %loop ]
  %factor = sitofp i32 %i to float
  %product = fmul float %weight, %factor
  %divisor = sitofp i32 %left to float
  %quotient = fdiv float %product, %divisor
  %divides = icmp sgt i32 %left, 1
  %step = zext i1 %divides to i32
  %fewer = sub i32 %left, %step
  %chosen = select i1 %divides, float %quotient, float %product
  %next = add i32 %i, 1
  %goes_on = icmp slt i32 %next, %n
  br i1 %goes_on, label %loop, label %end
end:
  %id = call i64 @__scythe_global_id(i32 0)
  %element = getelementptr float, ptr %data, i64 %id
  store float %chosen, ptr %element
  ret void
}

declare i64 @__scythe_global_id(i32)
attributes #0 = { "scythe-kernel"="nd_range" "scythe-closure-size"="16" "scythe-closure-alignment"="8" }
