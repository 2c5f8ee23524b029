; Only a kernel that sm_80 does better has a second text.
; RUN: %ptx %s | FileCheck %s

declare i64 @__scythe_reduce(i64, i32, i32)

; CHECK-LABEL: == integer_max sm_75
; CHECK-NOT: redux
; CHECK: shfl.sync.bfly.b32 {{.*}}, 16, 31, -1
; CHECK-LABEL: == integer_max sm_80
; CHECK-NOT: shfl
; CHECK: redux.sync.max.s32
define void @integer_max(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %value = load volatile i64, ptr %data
  %result = call i64 @__scythe_reduce(i64 %value, i32 3, i32 0)
  store i64 %result, ptr %data
  ret void
}

; CHECK-LABEL: == float_sum sm_75
; CHECK: shfl.sync.bfly.b32 {{.*}}, 16, 31, -1
; CHECK: shfl.sync.bfly.b32 {{.*}}, 8, 31, -1
; CHECK: shfl.sync.bfly.b32 {{.*}}, 1, 31, -1
; CHECK-NOT: sm_80
define void @float_sum(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %value = load volatile i64, ptr %data
  %result = call i64 @__scythe_reduce(i64 %value, i32 0, i32 4)
  store i64 %result, ptr %data
  ret void
}

attributes #0 = { "scythe-kernel"="nd_range" "scythe-closure-size"="8" "scythe-closure-alignment"="8" }
