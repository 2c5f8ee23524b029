; RUN: %after specialise %s | FileCheck %s

; Each error is recorded and ends its work-item, however many a kernel can raise.
; CHECK-LABEL: define {{.*}} @many.body(
; CHECK-COUNT-8: call void @scythe.record_error(
; CHECK-NOT: unreachable
define void @many(ptr %closure) #0 {
  %code = load i32, ptr %closure
  switch i32 %code, label %end [
    i32 0, label %error0
    i32 1, label %error1
    i32 2, label %error2
    i32 3, label %error3
    i32 4, label %error4
    i32 5, label %error5
    i32 6, label %error6
    i32 7, label %error7
  ]
error0:
  call void @__scythe_raise(ptr getelementptr (i8, ptr @text, i64 0))
  unreachable
error1:
  call void @__scythe_raise(ptr getelementptr (i8, ptr @text, i64 1))
  unreachable
error2:
  call void @__scythe_raise(ptr getelementptr (i8, ptr @text, i64 2))
  unreachable
error3:
  call void @__scythe_raise(ptr getelementptr (i8, ptr @text, i64 3))
  unreachable
error4:
  call void @__scythe_raise(ptr getelementptr (i8, ptr @text, i64 4))
  unreachable
error5:
  call void @__scythe_raise(ptr getelementptr (i8, ptr @text, i64 5))
  unreachable
error6:
  call void @__scythe_raise(ptr getelementptr (i8, ptr @text, i64 6))
  unreachable
error7:
  call void @__scythe_raise(ptr getelementptr (i8, ptr @text, i64 7))
  unreachable
end:
  ret void
}

@text = private constant [9 x i8] c"abcdefgh\00"

declare void @__scythe_raise(ptr)
attributes #0 = { "scythe-kernel"="nd_range" "scythe-closure-size"="4" "scythe-closure-alignment"="4" }
