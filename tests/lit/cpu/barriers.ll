; RUN: %after split-at-barriers %s | FileCheck %s
; RUN: %after structure %s | FileCheck %s --check-prefix=PATHS
; RUN: %after place-group-memory %s | FileCheck %s --check-prefix=PLACE

; What was loaded is saved across the barrier. Its address is worked out again.
; CHECK-LABEL: define {{.*}} @saves.body(
; CHECK: switch i32
; CHECK-NEXT: i32 1, label %resume
; CHECK: [[X:%.*]] = load <32 x i32>
; CHECK: store <32 x i32> [[X]]
; CHECK-NOT: store ptr
; CHECK: store i32 1, ptr
; CHECK: resume:
; CHECK: load <32 x i32>
; CHECK-NOT: barrier
; CHECK: store i32 0, ptr
define void @saves(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %n.field = getelementptr i8, ptr %closure, i64 8
  %n = load i32, ptr %n.field
  %id = call i64 @__scythe_global_id(i32 0)
  %element = getelementptr i32, ptr %data, i64 %id
  %x = load i32, ptr %element
  call void @__scythe_work_group_barrier()
  %next = getelementptr i8, ptr %element, i64 4
  store i32 %x, ptr %next
  ret void
}

; Lanes that skip the barrier get their own copy of the last store, to make before the others wait.
; PATHS-LABEL: define {{.*}} @skips.body(
; PATHS: {{^}}end.returning:
; PATHS: store i32
define void @skips(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %n.field = getelementptr i8, ptr %closure, i64 8
  %n = load i32, ptr %n.field
  %id = call i64 @__scythe_global_id(i32 0)
  %element = getelementptr i32, ptr %data, i64 %id
  %x = load i32, ptr %element
  %stays = icmp slt i32 %x, %n
  br i1 %stays, label %wait, label %end
wait:
  call void @__scythe_work_group_barrier()
  br label %end
end:
  store i32 %n, ptr %element
  ret void
}

; Static memory comes first, aligned as it asks, and local accessors start at the next 128 bytes.
; PLACE-LABEL: define {{.*}} @places(
; PLACE: [[BASE:%.*]] = call ptr @__scythe_local_memory()
; PLACE-DAG: getelementptr inbounds i8, ptr [[BASE]], i64 16
; PLACE-DAG: getelementptr inbounds i8, ptr [[BASE]], i64 128
@first_key = internal constant i8 0
@second_key = internal constant i8 1
define void @places(ptr %closure) #0 {
  %first = call ptr @__scythe_group_memory(ptr @first_key, i64 3, i64 1)
  %second = call ptr @__scythe_group_memory(ptr @second_key, i64 32, i64 16)
  %dynamic = call ptr @__scythe_local_memory()
  store ptr %first, ptr %dynamic
  store i8 0, ptr %second
  ret void
}

declare i64 @__scythe_global_id(i32)
declare void @__scythe_work_group_barrier()
declare ptr @__scythe_group_memory(ptr, i64, i64)
declare ptr @__scythe_local_memory()
attributes #0 = { "scythe-kernel"="nd_range" "scythe-closure-size"="32" "scythe-closure-alignment"="8" }
