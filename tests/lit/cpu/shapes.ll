; RUN: %after widen %s | FileCheck %s

; A uniform load stays scalar, and an `int` index with a unit stride gives a plain access.
; CHECK-LABEL: define {{.*}} @unit_stride.body(
; CHECK-NOT: gather
; CHECK: load i32
; CHECK-NOT: gather
; CHECK: load <32 x float>
; CHECK-NOT: scatter
; CHECK: store <32 x float>
define void @unit_stride(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %n.field = getelementptr i8, ptr %closure, i64 8
  %n = load i32, ptr %n.field
  %id = call i64 @__scythe_global_id(i32 0)
  %i = trunc i64 %id to i32
  %shifted = add nsw i32 %i, %n
  %element = getelementptr float, ptr %data, i32 %shifted
  %x = load float, ptr %element
  %y = fmul float %x, %x
  store float %y, ptr %element
  ret void
}

; A remainder keeps its stride unless a row ends within the vector, which scalars test.
; CHECK-LABEL: define {{.*}} @remainder.body(
; CHECK: urem i32
; CHECK: br i1 {{.*}} label %usually, label %otherwise
; CHECK: usually:
; CHECK: store <32 x i32>
; CHECK: otherwise:
; CHECK: @llvm.masked.scatter
define void @remainder(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %n.field = getelementptr i8, ptr %closure, i64 8
  %n = load i32, ptr %n.field
  %id = call i64 @__scythe_global_id(i32 0)
  %i = trunc i64 %id to i32
  %column = urem i32 %i, %n
  %index = zext i32 %column to i64
  %element = getelementptr i32, ptr %data, i64 %index
  store i32 %i, ptr %element
  ret void
}

; All lanes fall on one side of a multiple of the width, so the branch needs no mask.
; CHECK-LABEL: define {{.*}} @aligned_bound.body(
; CHECK-NOT: masked
; CHECK: icmp {{.*}} i64 %{{.*}}, 64
; CHECK-NOT: masked
; CHECK: store <32 x i32>
define void @aligned_bound(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %n.field = getelementptr i8, ptr %closure, i64 8
  %n = load i32, ptr %n.field
  %id = call i64 @__scythe_global_id(i32 0)
  %is_first = icmp ult i64 %id, 64
  br i1 %is_first, label %write, label %end
write:
  %element = getelementptr i32, ptr %data, i64 %id
  store i32 %n, ptr %element
  br label %end
end:
  ret void
}

; An address made from ids is tested for adjacent lanes, on its varying part alone.
; CHECK-LABEL: define {{.*}} @butterfly.body(
; CHECK: icmp ne <32 x i64>
; CHECK: load <32 x i32>
; CHECK: @llvm.masked.gather
; CHECK: store <32 x i32>
define void @butterfly(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %bit.field = getelementptr i8, ptr %closure, i64 8
  %bit = load i64, ptr %bit.field
  %id = call i64 @__scythe_global_id(i32 0)
  %partner = xor i64 %id, %bit
  %element = getelementptr i32, ptr %data, i64 %partner
  %value = load i32, ptr %element
  %far = getelementptr i8, ptr %element, i64 4096
  store i32 %value, ptr %far
  ret void
}

; Lanes whose rows are longer than an element are never adjacent, so nothing is tested.
; CHECK-LABEL: define {{.*}} @rows.body(
; CHECK-NOT: icmp
; CHECK: @llvm.masked.scatter
define void @rows(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %bit.field = getelementptr i8, ptr %closure, i64 8
  %bit = load i64, ptr %bit.field
  %id = call i64 @__scythe_global_id(i32 0)
  %partner = xor i64 %id, %bit
  %element = getelementptr [64 x i32], ptr %data, i64 %partner
  store i32 1, ptr %element
  ret void
}

; What one arm has computed already is computed again after the join, where it is still uniform.
; CHECK-LABEL: define {{.*}} @redundant.body(
; CHECK-NOT: gather
; CHECK: load <32 x i32>
; CHECK-NOT: scatter
; CHECK: ret void
define void @redundant(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %n.field = getelementptr i8, ptr %closure, i64 8
  %n = load i64, ptr %n.field
  %id = call i64 @__scythe_global_id(i32 0)
  %is_leader = icmp eq i64 %id, 0
  br i1 %is_leader, label %lead, label %all
lead:
  %square = mul i64 %n, %n
  store i64 %square, ptr %data
  br label %all
all:
  %again = mul i64 %n, %n
  %index = add i64 %again, %id
  %element = getelementptr i32, ptr %data, i64 %index
  %x = load i32, ptr %element
  %y = mul i32 %x, %x
  store i32 %y, ptr %element
  ret void
}

; An `int` index is tested for adjacent lanes in 32 bits.
; CHECK-LABEL: define {{.*}} @narrow_butterfly.body(
; CHECK: icmp ne <32 x i32>
; CHECK: store <32 x i32>
define void @narrow_butterfly(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %n.field = getelementptr i8, ptr %closure, i64 8
  %n = load i32, ptr %n.field
  %id = call i64 @__scythe_global_id(i32 0)
  %i = trunc i64 %id to i32
  %partner = xor i32 %i, %n
  %element = getelementptr i32, ptr %data, i32 %partner
  store i32 %n, ptr %element
  ret void
}

; A divisor that the lanes share is inverted once.
; CHECK-LABEL: define {{.*}} @shared_divisor.body(
; CHECK: fdiv double
; CHECK-NOT: fdiv
; CHECK: fmul <32 x double>
define void @shared_divisor(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %n.field = getelementptr i8, ptr %closure, i64 8
  %n = load i32, ptr %n.field
  %id = call i64 @__scythe_global_id(i32 0)
  %element = getelementptr i32, ptr %data, i64 %id
  %x = load i32, ptr %element
  %quotient = sdiv i32 %x, %n
  store i32 %quotient, ptr %element
  ret void
}

declare i64 @__scythe_global_id(i32)
attributes #0 = { "scythe-kernel"="nd_range" "scythe-closure-size"="32" "scythe-closure-alignment"="8" }
