; RUN: %after optimise-scalars %s | FileCheck %s

; With the length of a local accessor's rows known, a column has a stride.
; CHECK: %index = mul i64 %{{.*}}, 17
define void @column(ptr %closure) #0 {
  %length = load i64, ptr %closure
  %local = call ptr @__scythe_local_memory()
  %id = call i64 @__scythe_local_id(i32 0)
  %index = mul i64 %id, %length
  %cell = getelementptr i8, ptr %local, i64 %index
  store i8 1, ptr %cell
  ret void
}

declare i64 @__scythe_local_id(i32)
declare ptr @__scythe_local_memory()
attributes #0 = { "scythe-kernel"="nd_range" "scythe-closure-size"="8" "scythe-word-0"="17" }
