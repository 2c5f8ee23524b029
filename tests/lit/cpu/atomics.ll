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

; Each lane loads its own index, which is cheaper than taking it from a vector.
; CHECK-LABEL: define {{.*}} @loaded_index.body(
; CHECK-NOT: extractelement
; CHECK-COUNT-16: load i8, ptr
; CHECK: ret void
define void @loaded_index(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %id = call i64 @__scythe_global_id(i32 0)
  %element = getelementptr i8, ptr %data, i64 %id
  %x = load i8, ptr %element
  %index = zext i8 %x to i64
  %bins = call ptr @__scythe_local_memory()
  %bin = getelementptr i32, ptr %bins, i64 %index
  %old = atomicrmw add ptr %bin, i32 1 monotonic
  ret void
}

; Not if it has been overwritten by then.
; CHECK-LABEL: define {{.*}} @overwritten_index.body(
; CHECK: load <{{16|32}} x i8>
; CHECK-NOT: load i8, ptr
; CHECK: ret void
define void @overwritten_index(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %id = call i64 @__scythe_global_id(i32 0)
  %element = getelementptr i8, ptr %data, i64 %id
  %x = load i8, ptr %element
  store i8 0, ptr %element
  %index = zext i8 %x to i64
  %bins = call ptr @__scythe_local_memory()
  %bin = getelementptr i32, ptr %bins, i64 %index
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
