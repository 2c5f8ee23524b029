; RUN: %avx2-after keep-masks-wide %s | FileCheck %s --implicit-check-not='phi <16 x i1>'

; CHECK: sext <16 x i1> %{{.*}} to <16 x i32>
; Whether any lane goes on is asked of one register.
; CHECK: or <8 x i32>
; CHECK: bitcast <8 x i1>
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
  %x = phi i32 [ %start, %entry ], [ %square, %loop ]
  %square = mul i32 %x, %x
  %goes_on = icmp ult i32 %square, %n
  br i1 %goes_on, label %loop, label %end
end:
  store i32 %square, ptr %element
  ret void
}

declare i64 @__scythe_global_id(i32)
attributes #0 = { "scythe-kernel"="nd_range" "scythe-closure-size"="32" "scythe-closure-alignment"="8" }
