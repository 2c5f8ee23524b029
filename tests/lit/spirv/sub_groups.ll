; RUN: %spirv %s | FileCheck %s

; The portable module needs no sub-groups, and no double for a reduction of float.
; CHECK: module words=0x0 flags=0 sub_groups=0 local=16512
; CHECK-NOT: NonUniform
; The other has rows laid end to end, and so takes their sizes as words.
; CHECK: module words=0x40 flags=4 sub_groups=16 local=0
; CHECK: OpExecutionMode {{%.*}} SubgroupSize 16
; CHECK: OpGroupNonUniformBallot
; CHECK: OpGroupNonUniformShuffle
define void @reduces(ptr %closure) "scythe-kernel"="nd_range" "scythe-closure-size"="8"
    "scythe-dimensions"="2" "scythe-sub-group-size"="16" {
  %data = load ptr, ptr %closure
  %id = call i64 @__scythe_local_id(i32 0)
  %sum = call i64 @__scythe_reduce(i64 %id, i32 0, i32 4)
  store i64 %sum, ptr %data
  ret void
}

; Lanes that meet from different branches can do so only in software.
; CHECK: module {{.*}} sub_groups=0
; CHECK-NOT: module
define void @apart(ptr %closure) "scythe-kernel"="nd_range" "scythe-closure-size"="8" {
entry:
  %data = load ptr, ptr %closure
  %lane = call i32 @__scythe_lane_id()
  %is_low = icmp ult i32 %lane, 7
  br i1 %is_low, label %low, label %high
low:
  store i32 1, ptr %data
  call void @__scythe_masked_barrier(i32 -1)
  ret void
high:
  call void @__scythe_masked_barrier(i32 -1)
  store i32 2, ptr %data
  ret void
}

declare i64 @__scythe_local_id(i32)
declare i64 @__scythe_reduce(i64, i32, i32)
declare i32 @__scythe_lane_id()
declare void @__scythe_masked_barrier(i32)
