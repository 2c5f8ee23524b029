; RUN: %after widen %s | FileCheck %s

; An array that is only written may bypass the cache.
; CHECK-LABEL: define {{.*}} @fills.body(
; CHECK: store <32 x i64> {{.*}}, align 64, !nontemporal
define void @fills(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %id = call i64 @__scythe_global_id(i32 0)
  %element = getelementptr i64, ptr %data, i64 %id
  store i64 %id, ptr %element
  ret void
}

; One that is read as well is in the cache already.
; CHECK-LABEL: define {{.*}} @updates.body(
; CHECK-NOT: nontemporal
define void @updates(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %id = call i64 @__scythe_global_id(i32 0)
  %element = getelementptr i64, ptr %data, i64 %id
  %old = load i64, ptr %element
  %new = add i64 %old, 1
  store i64 %new, ptr %element
  ret void
}

declare i64 @__scythe_global_id(i32)
attributes #0 = { "scythe-kernel"="range" "scythe-closure-size"="8" "scythe-closure-alignment"="8" }
