; RUN: %after widen %s | FileCheck %s --implicit-check-not=alloca --implicit-check-not=gather

; A captured table that is passed by value, and only read, is not copied for each lane.
; CHECK-LABEL: define {{.*}} @by_value.body(
; CHECK: load i32, ptr
define void @by_value(ptr %closure) #0 {
  %copy = alloca [64 x i32], align 8
  %data = load ptr, ptr %closure
  %table = getelementptr i8, ptr %closure, i64 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %copy, ptr align 4 %table, i64 256, i1 false)
  %group = call i64 @__scythe_group_id(i32 0)
  %entry = getelementptr i32, ptr %copy, i64 %group
  %x = load i32, ptr %entry, align 8
  %id = call i64 @__scythe_global_id(i32 0)
  %element = getelementptr i32, ptr %data, i64 %id
  store i32 %x, ptr %element
  ret void
}

declare i64 @__scythe_global_id(i32)
declare i64 @__scythe_group_id(i32)
attributes #0 = { "scythe-kernel"="nd_range" "scythe-closure-size"="264" "scythe-closure-alignment"="4" }
