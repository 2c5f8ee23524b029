; RUN: %avx2-after split-at-barriers %s | FileCheck %s

; Each case's mask is one comparison, and nothing is left of the search that led to it.
; CHECK-LABEL: define {{.*}} @counts.body(
; CHECK-NOT: icmp {{[su][gl][te]}} <16 x i8>
; CHECK-COUNT-3: icmp eq <16 x i8>
; CHECK-NOT: icmp {{[su][gl][te]}} <16 x i8>
; CHECK: ret void
define void @counts(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %n.field = getelementptr i8, ptr %closure, i64 8
  %n = load i64, ptr %n.field
  %id = call i64 @__scythe_global_id(i32 0)
  %is_inside = icmp ult i64 %id, %n
  br i1 %is_inside, label %loop, label %end
loop:
  %row = phi i64 [ 0, %0 ], [ %next, %latch ]
  %a = phi i32 [ 0, %0 ], [ %a.next, %latch ]
  %b = phi i32 [ 0, %0 ], [ %b.next, %latch ]
  %c = phi i32 [ 0, %0 ], [ %c.next, %latch ]
  %place = getelementptr [4096 x i8], ptr %data, i64 %row, i64 %id
  %letter = load i8, ptr %place
  switch i8 %letter, label %latch [ i8 97, label %is_a
                                    i8 98, label %is_b
                                    i8 99, label %is_c ]
is_a:
  %a.more = add i32 %a, 1
  br label %latch
is_b:
  %b.more = add i32 %b, 1
  br label %latch
is_c:
  %c.more = add i32 %c, 1
  br label %latch
latch:
  %a.next = phi i32 [ %a, %loop ], [ %a.more, %is_a ], [ %a, %is_b ], [ %a, %is_c ]
  %b.next = phi i32 [ %b, %loop ], [ %b, %is_a ], [ %b.more, %is_b ], [ %b, %is_c ]
  %c.next = phi i32 [ %c, %loop ], [ %c, %is_a ], [ %c, %is_b ], [ %c.more, %is_c ]
  %next = add i64 %row, 1
  %goes_on = icmp ult i64 %next, %n
  br i1 %goes_on, label %loop, label %done
done:
  %ab = mul i32 %a.next, %b.next
  %abc = xor i32 %ab, %c.next
  %result = getelementptr i32, ptr %data, i64 %id
  store i32 %abc, ptr %result
  br label %end
end:
  ret void
}

declare i64 @__scythe_global_id(i32)
attributes #0 = { "scythe-kernel"="nd_range" "scythe-closure-size"="16" "scythe-closure-alignment"="8" }
