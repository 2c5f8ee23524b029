; RUN: %after relax-local-atomics %s | FileCheck %s

; Lanes that add to one address do so with one instruction.
; CHECK-LABEL: define {{.*}} @counter.body(
; CHECK-NOT: {{^}}loop:
; CHECK: add <16 x i32>
; CHECK: atomicrmw add ptr
; CHECK-NOT: atomicrmw
; CHECK: ret void
define void @counter(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %n.field = getelementptr i8, ptr %closure, i64 8
  %n = load i32, ptr %n.field
  %id = call i64 @__scythe_global_id(i32 0)
  %element = getelementptr i32, ptr %data, i64 %id
  %x = load i32, ptr %element
  %old = atomicrmw add ptr %data, i32 %x monotonic
  ret void
}

; No other thread sees local memory.
; CHECK-LABEL: define {{.*}} @local_bins.body(
; CHECK-NOT: atomicrmw
; CHECK-COUNT-16: add i32 %{{.*}}, 1{{$}}
; CHECK-NOT: atomicrmw
; CHECK: ret void
define void @local_bins(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %n.field = getelementptr i8, ptr %closure, i64 8
  %n = load i32, ptr %n.field
  %id = call i64 @__scythe_global_id(i32 0)
  %element = getelementptr i32, ptr %data, i64 %id
  %x = load i32, ptr %element
  %bins = call ptr @__scythe_local_memory()
  %bin = getelementptr i32, ptr %bins, i32 %x
  %old = atomicrmw add ptr %bin, i32 1 monotonic
  ret void
}

; A lane locks only if its value would win.
; CHECK-LABEL: define {{.*}} @largest.body(
; CHECK: icmp {{.*}} <{{16|32}} x i32>
; CHECK: br i1
; CHECK: atomicrmw max ptr
define void @largest(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %id = call i64 @__scythe_global_id(i32 0)
  %element = getelementptr i32, ptr %data, i64 %id
  %x = load i32, ptr %element
  %old = atomicrmw max ptr %data, i32 %x monotonic
  ret void
}

declare i64 @__scythe_global_id(i32)
declare ptr @__scythe_local_memory()
attributes #0 = { "scythe-kernel"="nd_range" "scythe-closure-size"="32" "scythe-closure-alignment"="8" }
