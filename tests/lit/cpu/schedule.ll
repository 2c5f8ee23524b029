; RUN: %after widen %s | FileCheck %s

; A divergent block is jumped over when it has no lanes, and a uniform branch within it stays one.
; After it, all lanes are active again.
; CHECK-LABEL: define {{.*}} @branches.body(
; CHECK: [[ODD:%.*]] = icmp {{.*}} <32 x i32>
; CHECK: bitcast <32 x i1> {{.*}} to i32
; CHECK: br i1 {{.*}} label %outer.active
; CHECK: outer.active:
; CHECK: @llvm.masked.store
; CHECK: br i1 %is_small{{.*}} label %yes, label %no
; CHECK: @llvm.masked.store
; CHECK: store <32 x i32>
define void @branches(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %n.field = getelementptr i8, ptr %closure, i64 8
  %n = load i32, ptr %n.field
  %id = call i64 @__scythe_global_id(i32 0)
  %first = getelementptr i32, ptr %data, i64 %id
  %second = getelementptr i32, ptr %first, i64 4096
  %third = getelementptr i32, ptr %first, i64 8192
  %x = load i32, ptr %first
  %is_positive = icmp sgt i32 %x, 0
  br i1 %is_positive, label %outer, label %end
outer:
  store i32 1, ptr %first
  %is_small = icmp eq i32 %n, 4
  br i1 %is_small, label %inner, label %end
inner:
  store i32 2, ptr %second
  br label %end
end:
  store i32 3, ptr %third
  ret void
}

; The counter of a divergent loop stays scalar. Each lane keeps the value that it left with.
; CHECK-LABEL: define {{.*}} @loop.body(
; CHECK: {{^}}loop:
; CHECK-DAG: phi i32
; CHECK-DAG: phi <32 x i1>
; CHECK: select <32 x i1> {{.*}}, <32 x i32>
define void @loop(ptr %closure) #0 {
entry:
  %data = load ptr, ptr %closure
  %n.field = getelementptr i8, ptr %closure, i64 8
  %n = load i32, ptr %n.field
  %id = call i64 @__scythe_global_id(i32 0)
  %element = getelementptr i32, ptr %data, i64 %id
  %start = load i32, ptr %element
  br label %loop
loop:
  %trip = phi i32 [ 0, %entry ], [ %next_trip, %loop ]
  %x = phi i32 [ %start, %entry ], [ %next_x, %loop ]
  %next_trip = add i32 %trip, 1
  %next_x = mul i32 %x, %x
  %goes_on = icmp ult i32 %next_x, %n
  br i1 %goes_on, label %loop, label %end
end:
  store i32 %next_trip, ptr %element
  ret void
}

declare i64 @__scythe_global_id(i32)
attributes #0 = { "scythe-kernel"="nd_range" "scythe-closure-size"="32" "scythe-closure-alignment"="8" }
