; RUN: %after widen %s | FileCheck %s

; Adding zero changes nothing.
; CHECK-LABEL: define {{.*}} @integer.body(
; CHECK: icmp ne <{{16|32}} x i32> %{{.*}}, zeroinitializer
; CHECK: br i1
; CHECK: atomicrmw add
define void @integer(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %id = call i64 @__scythe_global_id(i32 0)
  %element = getelementptr i32, ptr %data, i64 %id
  %x = load i32, ptr %element
  %old = atomicrmw add ptr %element, i32 %x monotonic
  ret void
}

; Except a negative zero.
; CHECK-LABEL: define {{.*}} @real.body(
; CHECK: fcmp une <{{16|32}} x float> %{{.*}}, zeroinitializer
; CHECK: [[SEEN:%.*]] = call {{.*}} @llvm.masked.load
; CHECK: icmp eq {{.*}} [[SEEN]], splat (i32 -2147483648)
; CHECK: atomicrmw fadd
define void @real(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %id = call i64 @__scythe_global_id(i32 0)
  %element = getelementptr float, ptr %data, i64 %id
  %x = load float, ptr %element
  %old = atomicrmw fadd ptr %element, float %x monotonic
  ret void
}

; These order threads, whatever they add.
; CHECK-LABEL: define {{.*}} @released.body(
; CHECK-NOT: icmp ne <{{.*}}, zeroinitializer
; CHECK: atomicrmw add
define void @released(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %id = call i64 @__scythe_global_id(i32 0)
  %element = getelementptr i32, ptr %data, i64 %id
  %x = load i32, ptr %element
  %y = mul i32 %x, %x
  %old = atomicrmw add ptr %element, i32 %y release
  ret void
}

; CHECK-LABEL: define {{.*}} @fenced.body(
; CHECK-NOT: icmp ne <{{.*}}, zeroinitializer
; CHECK: atomicrmw add
define void @fenced(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %id = call i64 @__scythe_global_id(i32 0)
  %element = getelementptr i32, ptr %data, i64 %id
  %x = load i32, ptr %element
  fence release
  %old = atomicrmw add ptr %element, i32 %x monotonic
  ret void
}

declare i64 @__scythe_global_id(i32)
attributes #0 = { "scythe-kernel"="nd_range" "scythe-closure-size"="8" "scythe-closure-alignment"="8" }
