; RUN: %after narrow-through-float %s | FileCheck %s

; A double becomes a half by way of a float whose last bit says whether any were dropped.
; CHECK: add i64 {{.*}}, 536870911
; CHECK: and i64 {{.*}}, -536870912
; CHECK: [[SINGLE:%.*]] = fptrunc double {{.*}} to float
; CHECK: fptrunc float [[SINGLE]] to half
define void @narrow(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %wide = load double, ptr %data
  %narrow = fptrunc double %wide to half
  store half %narrow, ptr %data
  ret void
}

attributes #0 = { "scythe-kernel"="single_task" "scythe-closure-size"="8" "scythe-closure-alignment"="8" }
