; The member mask is full unless lanes may be elsewhere, on their way to another meeting.
; RUN: %scythe-lower %s --target=sm_75 --print-step=lower-collectives -o %t | FileCheck %s
; RUN: %ptx %s

declare i32 @__scythe_lane_id()
declare i32 @__scythe_shuffle(i32, i32)
declare void @__scythe_work_group_barrier()
declare void @__scythe_sub_group_barrier()

; CHECK-LABEL: @after_early_return(
; CHECK: shfl.sync.idx.i32(i32 -1,
; CHECK: barrier.cta.sync.aligned.all
define void @after_early_return(ptr %closure) #0 {
  %lane = call i32 @__scythe_lane_id()
  %stays = icmp ult i32 %lane, 5
  br i1 %stays, label %work, label %exit
work:
  %value = call i32 @__scythe_shuffle(i32 %lane, i32 0)
  call void @__scythe_work_group_barrier()
  br label %exit
exit:
  ret void
}

; CHECK-LABEL: @in_branch(
; CHECK: [[MASK:%[0-9]+]] = call i32 @llvm.nvvm.vote.ballot.sync(i32 -1,
; CHECK: bar.warp.sync(i32 [[MASK]])
; CHECK: bar.warp.sync(i32 -1)
define void @in_branch(ptr %closure) #0 {
  %lane = call i32 @__scythe_lane_id()
  %some = icmp ult i32 %lane, 5
  br i1 %some, label %branch, label %join
branch:
  call void @__scythe_sub_group_barrier()
  br label %join
join:
  call void @__scythe_sub_group_barrier()
  ret void
}

; CHECK-LABEL: @in_uniform_loop(
; CHECK-NOT: activemask
; CHECK-COUNT-2: bar.warp.sync(i32 -1)
define void @in_uniform_loop(ptr %closure) #0 {
start:
  %count = load i32, ptr %closure
  br label %loop
loop:
  %turn = phi i32 [ 0, %start ], [ %next, %loop ]
  call void @__scythe_sub_group_barrier()
  %next = add i32 %turn, 1
  %again = icmp ult i32 %next, %count
  br i1 %again, label %loop, label %exit
exit:
  call void @__scythe_sub_group_barrier()
  ret void
}

; CHECK-LABEL: @in_divergent_loop(
; CHECK: [[MASK:%[0-9]+]] = phi i32 {{.*}}-1
; CHECK: bar.warp.sync(i32 [[MASK]])
; CHECK: vote.ballot.sync(i32 [[MASK]],
; CHECK: bar.warp.sync(i32 -1)
define void @in_divergent_loop(ptr %closure) #0 {
start:
  %count = call i32 @__scythe_lane_id()
  br label %loop
loop:
  %turn = phi i32 [ 0, %start ], [ %next, %loop ]
  call void @__scythe_sub_group_barrier()
  %next = add i32 %turn, 1
  %again = icmp ult i32 %next, %count
  br i1 %again, label %loop, label %exit
exit:
  call void @__scythe_sub_group_barrier()
  ret void
}

; A return from inside a branch does not keep the other lanes from joining.
; CHECK-LABEL: @after_nested_return(
; CHECK-NOT: activemask
; CHECK: bar.warp.sync(i32 -1)
define void @after_nested_return(ptr %closure) #0 {
  %out = load ptr, ptr %closure
  %lane = call i32 @__scythe_lane_id()
  %some = icmp ult i32 %lane, 5
  br i1 %some, label %branch, label %join
branch:
  %flag = load volatile i1, ptr %out
  br i1 %flag, label %exit, label %join
join:
  call void @__scythe_sub_group_barrier()
  br label %exit
exit:
  ret void
}

; Some lanes pass the inner join by. They vote too, so that its mask does not depend on timing.
; CHECK-LABEL: @at_partial_join(
; CHECK-NOT: activemask
; CHECK: bar.warp.sync(i32 %
; CHECK-NOT: activemask
; CHECK: hub.guard:
; CHECK: vote.ballot.sync(i32 -1,
define void @at_partial_join(ptr %closure) #0 {
  %out = load ptr, ptr %closure
  %lane = call i32 @__scythe_lane_id()
  %some = icmp ult i32 %lane, 5
  br i1 %some, label %branch, label %inner
branch:
  %skips = load volatile i1, ptr %out
  br i1 %skips, label %outer, label %inner
inner:
  call void @__scythe_sub_group_barrier()
  br label %outer
outer:
  call void @__scythe_sub_group_barrier()
  ret void
}

; Lanes that wait at the barrier never reach the other arm.
; CHECK-LABEL: @in_arms_that_never_join(
; CHECK: [[MASK:%[0-9]+]] = call i32 @llvm.nvvm.vote.ballot.sync(i32 -1,
; CHECK-NOT: {{i32 -1|aligned}}
; CHECK: bar.warp.sync(i32 [[MASK]])
define void @in_arms_that_never_join(ptr %closure) #0 {
  %lane = call i32 @__scythe_lane_id()
  %some = icmp ult i32 %lane, 5
  br i1 %some, label %one, label %other
one:
  call void @__scythe_work_group_barrier()
  ret void
other:
  call void @__scythe_sub_group_barrier()
  ret void
}

attributes #0 = { "scythe-kernel"="nd_range" "scythe-closure-size"="8" "scythe-closure-alignment"="8" }
