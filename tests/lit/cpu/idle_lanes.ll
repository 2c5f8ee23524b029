; RUN: %avx2-after zero-unset-floats %s | FileCheck %s --implicit-check-not='phi <16 x float> {{.*}}{{undef|poison}}'

; Idle lanes never compute with leftovers, which might be slow denormals.

; What is read past the last work-item is cleared.
; CHECK-LABEL: define {{.*}} @guarded.rows16(
; CHECK: [[ALL:%.+]] = load <16 x float>
; CHECK: select <16 x i1> {{.*}}, <16 x float> [[ALL]], <16 x float> zeroinitializer
define void @guarded(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %n.field = getelementptr i8, ptr %closure, i64 8
  %n = load i64, ptr %n.field
  %id = call i64 @__scythe_global_id(i32 0)
  %is_inside = icmp ult i64 %id, %n
  br i1 %is_inside, label %work, label %end
work:
  %element = getelementptr float, ptr %data, i64 %id
  %x = load float, ptr %element
  %square = fmul float %x, %x
  store float %square, ptr %element
  br label %end
end:
  ret void
}

; A variable that no trip has set yet is zero.
; CHECK-LABEL: define {{.*}} @last_hit.rows{{[0-9]+}}(
; CHECK: phi <{{[0-9]+}} x float> {{.*}}zeroinitializer
define void @last_hit(ptr %closure) #0 {
entry:
  %data = load ptr, ptr %closure
  %n.field = getelementptr i8, ptr %closure, i64 8
  %n = load i64, ptr %n.field
  %id = call i64 @__scythe_global_id(i32 0)
  br label %loop
loop:
  %i = phi i64 [ %id, %entry ], [ %next, %loop ]
  %trip = phi i64 [ 0, %entry ], [ %trips, %loop ]
  %hit = phi float [ undef, %entry ], [ %latest, %loop ]
  %element = getelementptr float, ptr %data, i64 %i
  %x = load float, ptr %element
  %is_hit = fcmp ogt float %x, 0.0
  %latest = select i1 %is_hit, float %x, float %hit
  %next = add i64 %i, 4096
  %trips = add i64 %trip, 1
  %goes_on = icmp ult i64 %trips, %n
  br i1 %goes_on, label %loop, label %end
end:
  %square = fmul float %latest, %latest
  store float %square, ptr %element
  ret void
}

declare i64 @__scythe_global_id(i32)
attributes #0 = { "scythe-kernel"="nd_range" "scythe-closure-size"="16" "scythe-closure-alignment"="8" }
