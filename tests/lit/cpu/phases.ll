; RUN: %after skip-idle-vectors %s | FileCheck %s

; Vectors in step keep no state each, and a phase's loop ends at the first that has nothing to do.
; CHECK-LABEL: define {{.*}} @tree.rows32(
; CHECK-NOT:   switch
; CHECK-NOT:   store i32
; CHECK:       br i1 %{{.*}}, label %add.active{{.*}}, label %done
; CHECK-NOT:   switch
; CHECK-NOT:   store i32
; CHECK-LABEL: define {{.*}} @tree.flat16(
define void @tree(ptr %closure) #0 {
  %local = call ptr @__scythe_local_memory()
  %id = call i64 @__scythe_local_id(i32 0)
  %size = call i64 @__scythe_local_size(i32 0)
  %own = getelementptr float, ptr %local, i64 %id
  br label %level
level:
  %span = phi i64 [ %size, %0 ], [ %reach, %next ]
  %reach = lshr i64 %span, 1
  call void @__scythe_work_group_barrier()
  %is_near = icmp ult i64 %id, %reach
  br i1 %is_near, label %add, label %next
add:
  %other = getelementptr float, ptr %own, i64 %reach
  %x = load float, ptr %own
  %y = load float, ptr %other
  %sum = fadd float %x, %y
  store float %sum, ptr %own
  br label %next
next:
  %goes_on = icmp ugt i64 %reach, 1
  br i1 %goes_on, label %level, label %end
end:
  ret void
}

; So it does where the prefetch for its stripes reads the group's size a second time.
; CHECK-LABEL: define {{.*}} @striped.rows32(
; CHECK:       @llvm.prefetch
; CHECK:       br i1 %{{.*}}, label %add{{.*}}, label %done
; CHECK-LABEL: define {{.*}} @striped.flat16(
define void @striped(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %local = call ptr @__scythe_local_memory()
  %group = call i64 @__scythe_group_id(i32 0)
  %id = call i64 @__scythe_local_id(i32 0)
  %start = shl i64 %group, 9
  %index = add i64 %start, %id
  %first = getelementptr i32, ptr %data, i64 %index
  %second = getelementptr i32, ptr %first, i64 256
  %a = load i32, ptr %first
  %b = load i32, ptr %second
  %sum = add i32 %a, %b
  %own = getelementptr i32, ptr %local, i64 %id
  store i32 %sum, ptr %own
  call void @__scythe_work_group_barrier()
  %is_near = icmp ult i64 %id, 64
  br i1 %is_near, label %add, label %end
add:
  %other = getelementptr i32, ptr %own, i64 64
  %x = load i32, ptr %other
  store i32 %x, ptr %first
  br label %end
end:
  ret void
}

; An earlier vector may have changed what a later one loads, so each has a state of its own.
; CHECK-LABEL: define {{.*}} @polls.rows32(
; CHECK:       store i32 1, ptr
; CHECK-LABEL: define {{.*}} @polls.flat16(
define void @polls(ptr %closure) #0 {
  %local = call ptr @__scythe_local_memory()
  br label %wait
wait:
  call void @__scythe_work_group_barrier()
  %left = load i64, ptr %local
  %fewer = sub i64 %left, 1
  store i64 %fewer, ptr %local
  %goes_on = icmp sgt i64 %fewer, 0
  br i1 %goes_on, label %wait, label %end
end:
  ret void
}

declare i64 @__scythe_group_id(i32)
declare i64 @__scythe_local_id(i32)
declare i64 @__scythe_local_size(i32)
declare ptr @__scythe_local_memory()
declare void @__scythe_work_group_barrier()
attributes #0 = { "scythe-kernel"="nd_range" "scythe-closure-size"="8" "scythe-closure-alignment"="8" }
