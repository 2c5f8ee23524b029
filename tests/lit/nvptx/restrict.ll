; Another work-item may write `restrict` memory before a barrier, so it is read again after one.
; RUN: %ptx %s | FileCheck %s

declare void @__scythe_work_group_barrier()

define internal void @twice(ptr noalias %data) {
  store i32 1, ptr %data
  call void @__scythe_work_group_barrier()
  %value = load i32, ptr %data
  %next = getelementptr i32, ptr %data, i64 1
  store i32 %value, ptr %next
  ret void
}

; CHECK: st.global.b32
; CHECK: bar.sync
; CHECK: ld.global.b32
define void @kernel(ptr %closure) "scythe-kernel"="nd_range" "scythe-closure-size"="8" {
  %data = load ptr, ptr %closure
  call void @twice(ptr %data)
  ret void
}
