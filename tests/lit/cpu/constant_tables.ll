; RUN: %after share-constant-tables %s | FileCheck %s

; CHECK-LABEL: define {{.*}} @directions(
; CHECK-NOT: alloca
; CHECK: getelementptr {{.*}} @table
define void @directions(ptr %closure) #0 {
  %steps = alloca [9 x i32]
  call void @llvm.memset.p0.i64(ptr %steps, i8 0, i64 36, i1 false)
  %third = getelementptr i32, ptr %steps, i64 2
  store i32 -1, ptr %third
  %data = load ptr, ptr %closure
  %index = load i64, ptr %data
  %entry = getelementptr i32, ptr %steps, i64 %index
  %step = load i32, ptr %entry
  store i32 %step, ptr %data
  ret void
}

; A table that is read before it is complete has two contents.
; CHECK-LABEL: define {{.*}} @changes(
; CHECK: alloca
define void @changes(ptr %closure) #0 {
  %steps = alloca [9 x i32]
  call void @llvm.memset.p0.i64(ptr %steps, i8 0, i64 36, i1 false)
  %data = load ptr, ptr %closure
  %index = load i64, ptr %data
  %entry = getelementptr i32, ptr %steps, i64 %index
  %before = load i32, ptr %entry
  store i32 7, ptr %steps
  %after = load i32, ptr %entry
  %sum = add i32 %before, %after
  store i32 %sum, ptr %data
  ret void
}

attributes #0 = { "scythe-kernel"="range" "scythe-closure-size"="8" "scythe-closure-alignment"="8" }
