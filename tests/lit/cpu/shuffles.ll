; RUN: %avx2-after widen %s | FileCheck %s

; A shuffle by lane ids is fixed when compiling. One by data searches every register.
; CHECK-LABEL: define {{.*}} @exchange.body(
; CHECK-NOT: permd
; CHECK: shufflevector <32 x i32> %{{.*}}, <32 x i32> <i32 1, i32 0, i32 3, i32 2,
; CHECK-COUNT-16: @llvm.x86.avx2.permd
define void @exchange(ptr %closure) "scythe-kernel"="nd_range" "scythe-closure-size"="8" {
  %data = load ptr, ptr %closure
  %lane = call i32 @__scythe_lane_id()
  %element = getelementptr i32, ptr %data, i32 %lane
  %x = load i32, ptr %element
  %partner = xor i32 %lane, 1
  %y = call i32 @__scythe_shuffle(i32 %x, i32 %partner)
  %z = call i32 @__scythe_shuffle(i32 %x, i32 %y)
  store i32 %z, ptr %element
  ret void
}

declare i32 @__scythe_lane_id()
declare i32 @__scythe_shuffle(i32, i32)
