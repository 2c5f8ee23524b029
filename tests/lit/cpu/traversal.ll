; RUN: %after optimise-vectors %s | FileCheck %s

; A loop that strides over the grid prefetches for the next vector, and tests its end in 32 bits.
; CHECK-LABEL: define {{.*}} @leap.rows32(
; CHECK-COUNT-2: call void @llvm.prefetch
; CHECK-NOT: icmp {{.*}} <32 x i64>
; CHECK: icmp {{.*}} <32 x i32>
define void @leap(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %n.field = getelementptr i8, ptr %closure, i64 8
  %n = load i64, ptr %n.field
  %id = call i64 @__scythe_global_id(i32 0)
  br label %loop
loop:
  %index = phi i64 [ %id, %0 ], [ %next, %loop ]
  %sum = phi i32 [ 0, %0 ], [ %total, %loop ]
  %element = getelementptr i32, ptr %data, i64 %index
  %x = load i32, ptr %element
  %total = add i32 %sum, %x
  %next = add i64 %index, 1024
  %goes_on = icmp ult i64 %next, %n
  br i1 %goes_on, label %loop, label %end
end:
  %result = getelementptr i32, ptr %data, i64 %id
  store i32 %total, ptr %result
  ret void
}

; The processor follows short steps by itself.
; CHECK-LABEL: define {{.*}} @walk.rows32(
; CHECK-NOT: prefetch
; CHECK: ret void
define void @walk(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %n.field = getelementptr i8, ptr %closure, i64 8
  %n = load i64, ptr %n.field
  %id = call i64 @__scythe_global_id(i32 0)
  br label %loop
loop:
  %index = phi i64 [ %id, %0 ], [ %next, %loop ]
  %sum = phi i32 [ 0, %0 ], [ %total, %loop ]
  %element = getelementptr i32, ptr %data, i64 %index
  %x = load i32, ptr %element
  %total = add i32 %sum, %x
  %next = add i64 %index, 1
  %goes_on = icmp ult i64 %next, %n
  br i1 %goes_on, label %loop, label %end
end:
  %result = getelementptr i32, ptr %data, i64 %id
  store i32 %total, ptr %result
  ret void
}

; A kernel that only streams runs each row across the groups.
; CHECK-LABEL: define {{.*}} @stream.rows16(
; CHECK: {{^}}across_groups
; CHECK: ret void
define void @stream(ptr %closure) #1 {
  %data = load ptr, ptr %closure
  %n.field = getelementptr i8, ptr %closure, i64 8
  %n = load i64, ptr %n.field
  %id = call i64 @__scythe_global_id(i32 0)
  %y = call i64 @__scythe_global_id(i32 1)
  %row = mul i64 %y, %n
  %index = add i64 %row, %id
  %element = getelementptr i32, ptr %data, i64 %index
  %x = load i32, ptr %element
  %square = mul i32 %x, %x
  store i32 %square, ptr %element
  ret void
}

; One that also goes down columns keeps its tiles.
; CHECK-LABEL: define {{.*}} @transpose.rows16(
; CHECK-NOT: {{^}}across_groups
; CHECK: ret void
define void @transpose(ptr %closure) #1 {
  %data = load ptr, ptr %closure
  %n.field = getelementptr i8, ptr %closure, i64 8
  %n = load i64, ptr %n.field
  %id = call i64 @__scythe_global_id(i32 0)
  %y = call i64 @__scythe_global_id(i32 1)
  %row = mul i64 %y, %n
  %index = add i64 %row, %id
  %element = getelementptr i32, ptr %data, i64 %index
  %x = load i32, ptr %element
  %square = mul i32 %x, %x
  %column = mul i64 %id, %n
  %mirrored = add i64 %column, %y
  %target = getelementptr i32, ptr %data, i64 %mirrored
  store i32 %square, ptr %target
  ret void
}

declare i64 @__scythe_global_id(i32)
attributes #0 = { "scythe-kernel"="nd_range" "scythe-closure-size"="32" "scythe-closure-alignment"="8" }
attributes #1 = { "scythe-kernel"="nd_range" "scythe-dimensions"="2" "scythe-closure-size"="32" "scythe-closure-alignment"="8" }
