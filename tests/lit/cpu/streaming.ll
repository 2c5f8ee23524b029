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

; So may one whose pointer was captured beside another. A `range` kernel also tells how far the
; array is from a cache line, so that the vectors after the first can start there.
; CHECK-LABEL: define {{.*}} @copies.body(
; CHECK: lshr i64 {{.*}}, 2
; CHECK: store i64
; CHECK: store <32 x float> {{.*}}, align 64, !nontemporal
; CHECK: getelementptr i8, ptr %source{{.*}}, i64 2048
; CHECK: @llvm.prefetch
define void @copies(ptr %closure) #0 {
  %from = load ptr, ptr %closure
  %to.field = getelementptr i8, ptr %closure, i64 8
  %to = load ptr, ptr %to.field
  %id = call i64 @__scythe_global_id(i32 0)
  %source = getelementptr float, ptr %from, i64 %id
  %x = load float, ptr %source
  %target = getelementptr float, ptr %to, i64 %id
  store float %x, ptr %target
  ret void
}

; Of two reads of one array, only the foremost is prefetched: two lines, and not four, and from
; further ahead.
; CHECK-LABEL: define {{.*}} @differences.body(
; CHECK: !nontemporal
; CHECK: getelementptr {{.*}}, i64 8192
; CHECK-COUNT-2: @llvm.prefetch
; CHECK-NOT: @llvm.prefetch
; CHECK: ret void
define void @differences(ptr %closure) #0 {
  %from = load ptr, ptr %closure
  %to.field = getelementptr i8, ptr %closure, i64 8
  %to = load ptr, ptr %to.field
  %id = call i64 @__scythe_global_id(i32 0)
  %source = getelementptr float, ptr %from, i64 %id
  %below = getelementptr float, ptr %source, i64 4096
  %x = load float, ptr %source
  %y = load float, ptr %below
  %difference = fsub float %y, %x
  %target = getelementptr float, ptr %to, i64 %id
  store float %difference, ptr %target
  ret void
}

; Vectors stay aligned for a kernel that gains by it, here with one load for all lanes.
; CHECK-LABEL: define {{.*}} @blocks.body(
; CHECK: load float, ptr
; CHECK-NOT: store i64
; CHECK: !nontemporal
define void @blocks(ptr %closure) #0 {
  %from = load ptr, ptr %closure
  %to.field = getelementptr i8, ptr %closure, i64 8
  %to = load ptr, ptr %to.field
  %id = call i64 @__scythe_global_id(i32 0)
  %block = lshr i64 %id, 5
  %source = getelementptr float, ptr %from, i64 %block
  %x = load float, ptr %source
  %target = getelementptr float, ptr %to, i64 %id
  store float %x, ptr %target
  ret void
}

declare i64 @__scythe_global_id(i32)
attributes #0 = { "scythe-kernel"="range" "scythe-closure-size"="16" "scythe-closure-alignment"="8" }
