; RUN: %ptx %s --print-step=unswitch-loops | FileCheck %s

declare i64 @__scythe_global_id(i32)

define internal void @fold(ptr %data, i32 %mode) alwaysinline {
start:
  %is_max = icmp eq i32 %mode, 1
  br label %loop
loop:
  %sum = phi i32 [ 1, %start ], [ %d, %loop ]
  %word = load volatile i32, ptr %data
  %a = call i32 @step(i1 %is_max, i32 %sum, i32 %word)
  %b = call i32 @step(i1 %is_max, i32 %a, i32 %word)
  %c = call i32 @step(i1 %is_max, i32 %b, i32 %word)
  %d = call i32 @step(i1 %is_max, i32 %c, i32 %word)
  %is_last = icmp eq i32 %word, 0
  br i1 %is_last, label %done, label %loop
done:
  store i32 %d, ptr %data
  ret void
}

define internal i32 @step(i1 %is_max, i32 %sum, i32 %word) alwaysinline {
  %square = mul i32 %sum, %sum
  %max = call i32 @llvm.smax.i32(i32 %square, i32 %word)
  %mix = xor i32 %sum, %word
  %result = select i1 %is_max, i32 %max, i32 %mix
  ret i32 %result
}

; A captured mode is tested once, and each case has its own loop.
; CHECK-LABEL:   define {{.*}} @captured
; CHECK-NOT:     select
; CHECK:         load volatile
; CHECK-NOT:     select
; CHECK:         load volatile
; CHECK-NOT:     select
define void @captured(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %second = getelementptr inbounds i8, ptr %closure, i64 8
  %mode = load i32, ptr %second
  call void @fold(ptr %data, i32 %mode)
  ret void
}

; Lanes that differ in it would run both loops.
; CHECK-LABEL:   define {{.*}} @varying
; CHECK:         load volatile
; CHECK-COUNT-4: select
; CHECK-NOT:     load volatile
define void @varying(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %id = call i64 @__scythe_global_id(i32 0)
  %mode = trunc i64 %id to i32
  call void @fold(ptr %data, i32 %mode)
  ret void
}

attributes #0 = { "scythe-kernel"="nd_range" "scythe-closure-size"="16" "scythe-closure-alignment"="8" }
