; RUN: %after widen %s | FileCheck %s

; Lanes divide only if they lie in several rows. An address that joins row and column again then
; gets a test of its lanes, which may still lead to the plain load.
; CHECK-LABEL: define {{.*}} @rejoined.body(
; CHECK: {{^}}otherwise
; CHECK: fptosi <32 x double>
; CHECK: [[PLAIN:usually[0-9]+]]: ; preds = %{{.*}}, %
; CHECK-NEXT: phi ptr
; CHECK-NEXT: getelementptr
; CHECK-NEXT: load <32 x i16>
; CHECK: icmp ne <32 x i64>
; CHECK: br i1 {{.*}}, label %[[PLAIN]], label %apart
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

; A column alone starts again in each row, so no such test could pass.
; CHECK-LABEL: define {{.*}} @repeated.body(
; CHECK-NOT: {{^}}apart
; CHECK: ret void
define void @repeated(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %length.field = getelementptr i8, ptr %closure, i64 8
  %length = load i64, ptr %length.field
  %id = call i64 @__scythe_global_id(i32 0)
  %column = urem i64 %id, %length
  %source = getelementptr i16, ptr %data, i64 %column
  %x = load i16, ptr %source
  %target = getelementptr i16, ptr %data, i64 %id
  store i16 %x, ptr %target
  ret void
}

declare i64 @__scythe_global_id(i32)
attributes #0 = { "scythe-kernel"="nd_range" "scythe-closure-size"="32" "scythe-closure-alignment"="8" }
