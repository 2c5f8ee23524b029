; RUN: %after widen %s | FileCheck %s

; A vector of 32 takes two stripes of two cache lines, so its share of a later block is four.
; CHECK-LABEL: define {{.*}} @striped.body(
; CHECK: i64 8192
; CHECK-COUNT-4: @llvm.prefetch
; CHECK-NOT: @llvm.prefetch
; CHECK: ret void
define void @striped(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %group = call i64 @__scythe_group_id(i32 0)
  %size = call i64 @__scythe_local_size(i32 0)
  %id = call i64 @__scythe_local_id(i32 0)
  %items = mul i64 %group, %size
  %start = shl i64 %items, 1
  %index = add i64 %start, %id
  %first = getelementptr i32, ptr %data, i64 %index
  %second = getelementptr i32, ptr %first, i64 %size
  %a = load i32, ptr %first
  %b = load i32, ptr %second
  %sum = add i32 %a, %b
  store i32 %sum, ptr %first
  ret void
}

; Half of each block is never read, and would be fetched for nothing.
; CHECK-LABEL: define {{.*}} @gaps.body(
; CHECK-NOT: @llvm.prefetch
; CHECK: ret void
define void @gaps(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %group = call i64 @__scythe_group_id(i32 0)
  %id = call i64 @__scythe_local_id(i32 0)
  %start = shl i64 %group, 10
  %index = add i64 %start, %id
  %first = getelementptr i32, ptr %data, i64 %index
  %second = getelementptr i32, ptr %first, i64 256
  %a = load i32, ptr %first
  %b = load i32, ptr %second
  %sum = add i32 %a, %b
  store i32 %sum, ptr %first
  ret void
}

declare i64 @__scythe_group_id(i32)
declare i64 @__scythe_local_id(i32)
declare i64 @__scythe_local_size(i32)
attributes #0 = { "scythe-kernel"="nd_range" "scythe-closure-size"="32" "scythe-closure-alignment"="8" }
