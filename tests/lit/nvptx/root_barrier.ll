; A root barrier meets in the word that the driver gives a cooperative launch, and a thread that
; leaves the kernel says so first.
; RUN: %ptx %s | FileCheck %s

declare void @__scythe_root_barrier()
declare i64 @__scythe_global_id(i32)

; CHECK-LABEL: == meet sm_75
; CHECK-NOT: bar.sync
; CHECK-DAG: %envreg1
; CHECK-DAG: %envreg2
; CHECK-DAG: ld.acquire.gpu
; CHECK-DAG: atom.release.gpu{{.*}}.add.u32
; CHECK-DAG: atom.acq_rel.cta.shared.add.u32
; CHECK-DAG: barrier.sync
; CHECK-NOT: ld.global.nc
define void @meet(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %id = call i64 @__scythe_global_id(i32 0)
  %own = getelementptr i32, ptr %data, i64 %id
  store i32 1, ptr %own
  call void @__scythe_root_barrier()
  %first = load i32, ptr %data
  store i32 %first, ptr %own
  ret void
}

attributes #0 = { "scythe-kernel"="nd_range" "scythe-closure-size"="8" "scythe-closure-alignment"="8" }
