; RUN: %after widen %s | FileCheck %s

; The first lane and the last prefetch for all, and their addresses are scalars.
; CHECK-LABEL: define {{.*}} @ahead
; CHECK-NOT:  extractelement
; CHECK:      getelementptr i8, ptr %place, i64 0
; CHECK:      call void @llvm.prefetch.p0(
; CHECK-NEXT: getelementptr i8, ptr %place, i64 124
; CHECK:      call void @llvm.prefetch.p0(
; CHECK-NOT:  @llvm.prefetch
; CHECK:      ret void
define void @ahead(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %id = call i64 @__scythe_global_id(i32 0)
  %place = getelementptr float, ptr %data, i64 %id
  call void @llvm.prefetch.p0(ptr %place, i32 0, i32 3, i32 1)
  ret void
}

declare i64 @__scythe_global_id(i32)
attributes #0 = { "scythe-kernel"="nd_range" "scythe-closure-size"="32" "scythe-closure-alignment"="8" }
