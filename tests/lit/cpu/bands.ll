; RUN: %after optimise-vectors %s | FileCheck %s

; Sixteen rows take turns, so that each line of the output is written whole while it is in the cache.
; CHECK-LABEL: define {{.*}} @transposes.run(
; CHECK: sub {{.*}}i64 16,
define void @transposes(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %x = call i64 @__scythe_global_id(i32 0)
  %y = call i64 @__scythe_global_id(i32 1)
  %element = getelementptr [1000 x float], ptr %data, i64 %x, i64 %y
  %old = load float, ptr %element
  %new = call float @llvm.exp.f32(float %old)
  store float %new, ptr %element
  ret void
}

declare i64 @__scythe_global_id(i32)
attributes #0 = { "scythe-kernel"="range" "scythe-dimensions"="2" "scythe-closure-size"="8" "scythe-closure-alignment"="8" }
