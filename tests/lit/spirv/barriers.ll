; RUN: %spirv %s | FileCheck %s

; Barriers that every work-item reaches stay where they are, and cost no local memory.
; CHECK: module {{.*}} local=0
; CHECK-COUNT-3: OpControlBarrier
define void @uniform(ptr %closure) "scythe-kernel"="nd_range" "scythe-closure-size"="8" {
entry:
  %flag = load i8, ptr %closure
  %wanted = icmp ne i8 %flag, 0
  call void @__scythe_work_group_barrier()
  br i1 %wanted, label %more, label %done
more:
  call void @__scythe_work_group_barrier()
  call void @__scythe_work_group_barrier()
  br label %done
done:
  ret void
}

; After a return they become the two of a hub.
; CHECK: module {{.*}} local=128
; CHECK-COUNT-2: OpControlBarrier
; CHECK-NOT: OpControlBarrier
define void @returning(ptr %closure) "scythe-kernel"="nd_range" "scythe-closure-size"="8" {
entry:
  %id = call i64 @__scythe_local_id(i32 0)
  %stays = icmp ult i64 %id, 5
  br i1 %stays, label %more, label %done
more:
  call void @__scythe_work_group_barrier()
  call void @__scythe_work_group_barrier()
  call void @__scythe_work_group_barrier()
  br label %done
done:
  ret void
}

; At a root barrier the next work-group takes over, so the kernel has a rotation and a frame.
; CHECK: module words=0x1008 flags=256
; CHECK: OpUMod
define void @rotating(ptr %closure) "scythe-kernel"="nd_range" "scythe-closure-size"="8" {
  call void @__scythe_root_barrier()
  ret void
}

declare i64 @__scythe_local_id(i32)
declare void @__scythe_work_group_barrier()
declare void @__scythe_root_barrier()
