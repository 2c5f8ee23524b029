; RUN: %after specialise %s | FileCheck %s
; RUN: %after optimise-vectors %s | FileCheck %s --check-prefix=CACHE

; CACHE-LABEL: define {{.*}} @last_act.run(
; CACHE: alloca [{{[0-9][0-9][0-9][0-9]+}} x i8]
; A line is fetched for writing some time before the locked instruction that needs it.
; CACHE: @llvm.prefetch.p0(ptr {{.*}}, i32 1, i32 3, i32 1)
; CACHE: atomicrmw add

; Nothing can tell when this addition is made.
; CHECK-LABEL: define {{.*}} @last_act.body(
; CHECK: atomicrmw add {{.*}} i32 1 syncscope("scythe.deferred") monotonic
define void @last_act(ptr %closure) #0 {
  %bins = load ptr, ptr %closure
  %id = call i64 @__scythe_global_id(i32 0)
  %bin = getelementptr i32, ptr %bins, i64 %id
  %old = atomicrmw add ptr %bin, i32 1 monotonic
  ret void
}

; A later load may see it.
; CHECK-LABEL: define {{.*}} @read_back.body(
; CHECK: atomicrmw add {{.*}} i32 1 monotonic
define void @read_back(ptr %closure) #0 {
  %bins = load ptr, ptr %closure
  %id = call i64 @__scythe_global_id(i32 0)
  %bin = getelementptr i32, ptr %bins, i64 %id
  %old = atomicrmw add ptr %bin, i32 1 monotonic
  %x = load i32, ptr %bins
  %next = getelementptr i32, ptr %bin, i64 999
  store i32 %x, ptr %next
  ret void
}

; A float is no counter.
; CHECK-LABEL: define {{.*}} @other_type.body(
; CHECK: atomicrmw add {{.*}} i32 1 syncscope("scythe.deferred") monotonic
define void @other_type(ptr %closure) #0 {
  %bins = load ptr, ptr %closure
  %id = call i64 @__scythe_global_id(i32 0)
  %bin = getelementptr i32, ptr %bins, i64 %id
  %old = atomicrmw add ptr %bin, i32 1 monotonic
  store float 1.0, ptr %bins, !tbaa !0
  ret void
}

; Another thread may learn from it that earlier work is done.
; CHECK-LABEL: define {{.*}} @released.body(
; CHECK: atomicrmw add {{.*}} i32 1 release
define void @released(ptr %closure) #0 {
  %bins = load ptr, ptr %closure
  %id = call i64 @__scythe_global_id(i32 0)
  %bin = getelementptr i32, ptr %bins, i64 %id
  %old = atomicrmw add ptr %bin, i32 1 release
  ret void
}

; Another thread may be waiting for it while this one waits for that thread.
; CHECK-LABEL: define {{.*}} @after_waiting.body(
; CHECK: atomicrmw add {{.*}} i32 1 monotonic
define void @after_waiting(ptr %closure) #0 {
  %bins = load ptr, ptr %closure
  %id = call i64 @__scythe_global_id(i32 0)
  %bin = getelementptr i32, ptr %bins, i64 %id
  %flag = load atomic i32, ptr %bins acquire, align 4
  %old = atomicrmw add ptr %bin, i32 1 monotonic
  ret void
}

declare i64 @__scythe_global_id(i32)
attributes #0 = { "scythe-kernel"="range" "scythe-closure-size"="8" "scythe-closure-alignment"="8" }

!0 = !{!1, !1, i64 0}
!1 = !{!"float", !2, i64 0}
!2 = !{!"Simple C++ TBAA"}
