; RUN: %after widen %s | FileCheck %s

; Lanes divide only if they lie in several rows. Each half may then still be one plain load.
; CHECK-LABEL: define {{.*}} @rejoined.body(
; CHECK: {{^}}otherwise
; CHECK: fptosi <32 x double>
; CHECK: load <32 x i16>
; CHECK: icmp ne <32 x i64>
; CHECK-COUNT-2: load <16 x i16>
define void @rejoined(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %length.field = getelementptr i8, ptr %closure, i64 8
  %length = load i64, ptr %length.field
  %pitch.field = getelementptr i8, ptr %closure, i64 16
  %pitch = load i64, ptr %pitch.field
  %id = call i64 @__scythe_global_id(i32 0)
  %row = udiv i64 %id, %length
  %column = urem i64 %id, %length
  %start = mul i64 %row, %pitch
  %index = add i64 %start, %column
  %source = getelementptr i16, ptr %data, i64 %index
  %x = load i16, ptr %source
  %target = getelementptr i16, ptr %data, i64 %id
  store i16 %x, ptr %target
  ret void
}

; Rows that are known to be of 16 get vectors of 16, which need no test.
; CHECK-LABEL: define {{.*}} @sixteens.body(
; CHECK-NOT: gather
; CHECK: load <16 x float>
; CHECK-NOT: gather
; CHECK: ret void
define void @sixteens(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %id = call i64 @__scythe_global_id(i32 0)
  %column = and i64 %id, 15
  %row = lshr i64 %id, 4
  %start = mul i64 %row, 17
  %index = add i64 %start, %column
  %element = getelementptr float, ptr %data, i64 %index
  %x = load float, ptr %element
  %square = fmul float %x, %x
  store float %square, ptr %element
  ret void
}

; Eight `double`s fill a register, so their rows need no gather either, nor their columns.
; CHECK-LABEL: define {{.*}} @eights.body(
; CHECK-NOT: gather
; CHECK: load <8 x double>
; CHECK-NOT: gather
; CHECK: ret void
define void @eights(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %id = call i64 @__scythe_global_id(i32 0)
  %column = and i64 %id, 7
  %row = lshr i64 %id, 3
  %start = mul i64 %row, 9
  %index = add i64 %start, %column
  %element = getelementptr double, ptr %data, i64 %index
  %x = load double, ptr %element
  %turned = getelementptr [1000 x double], ptr %data, i64 %column, i64 %row
  %y = load double, ptr %turned
  %square = fmul double %x, %y
  store double %square, ptr %element
  ret void
}

declare i64 @__scythe_global_id(i32)
attributes #0 = { "scythe-kernel"="nd_range" "scythe-closure-size"="32" "scythe-closure-alignment"="8" }
