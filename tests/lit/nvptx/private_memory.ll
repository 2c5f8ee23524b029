; Private memory whose address crosses a call, or whose size varies.
; RUN: %ptx %s | FileCheck %s

define internal i32 @pick(ptr byval([8 x i32]) align 4 %table, i32 %index) noinline {
  %slot = getelementptr i32, ptr %table, i32 %index
  store i32 1, ptr %table
  %value = load i32, ptr %slot
  ret i32 %value
}

; CHECK-LABEL: == by_value
; CHECK: st.local
; CHECK: call.uni {{.*}}pick
define void @by_value(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %index = load i32, ptr %data
  %value = call i32 @pick(ptr byval([8 x i32]) align 4 %data, i32 %index)
  store i32 %value, ptr %data
  ret void
}

; CHECK-LABEL: == variable_length
; CHECK: alloca.u{{32|64}}
define void @variable_length(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %count = load i64, ptr %data
  %stack = call ptr @llvm.stacksave.p0()
  %array = alloca i32, i64 %count
  store volatile i32 1, ptr %array
  call void @llvm.stackrestore.p0(ptr %stack)
  ret void
}

attributes #0 = { "scythe-kernel"="range" "scythe-closure-size"="8" "scythe-closure-alignment"="8" }
