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

; A part of the closure that is copied and only read stays where it is.
; CHECK-LABEL: == part_of_closure
; CHECK-NOT: .local
; CHECK: ret;
define void @part_of_closure(ptr %closure) "scythe-kernel"="single_task" "scythe-closure-size"="408" "scythe-closure-alignment"="8" {
  %copy = alloca [100 x i32]
  %data = load ptr, ptr %closure
  %table = getelementptr inbounds i8, ptr %closure, i64 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %copy, ptr align 4 %table, i64 400, i1 false)
  %index = load i32, ptr %data
  %slot = getelementptr i32, ptr %copy, i32 %index
  %value = load i32, ptr %slot
  store i32 %value, ptr %data
  ret void
}

; A table that proves late to be only read becomes its initialiser, which is not in private memory.
; CHECK-LABEL: == late_constant
; CHECK-NOT: .local
; CHECK: ret;
@first_values = internal constant [8 x i32] [i32 3, i32 1, i32 4, i32 1, i32 5, i32 9, i32 2, i32 6]
define void @late_constant(ptr %closure) #0 {
  %table = alloca [8 x i32], align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %table, ptr align 4 @first_values, i64 32, i1 false)
  %data = load ptr, ptr %closure
  %index = load i32, ptr %data
  %slot = getelementptr inbounds i32, ptr %table, i32 %index
  %value = load i32, ptr %slot
  store i32 %value, ptr %data
  store i32 0, ptr %table
  ret void
}

; CHECK-LABEL: == clear_bytes
; CHECK-NOT: st.local.b8
; CHECK: st.local.v4.b32
define void @clear_bytes(ptr %closure) #0 {
start:
  %array = alloca [4096 x i8], align 16
  br label %loop
loop:
  %i = phi i64 [ 0, %start ], [ %next, %loop ]
  %slot = getelementptr inbounds i8, ptr %array, i64 %i
  store i8 0, ptr %slot
  %next = add nuw i64 %i, 1
  %again = icmp ult i64 %next, 4096
  br i1 %again, label %loop, label %exit
exit:
  %data = load ptr, ptr %closure
  %index = load i64, ptr %data
  %chosen = getelementptr i8, ptr %array, i64 %index
  %value = load volatile i8, ptr %chosen
  ret void
}

attributes #0 = { "scythe-kernel"="range" "scythe-closure-size"="8" "scythe-closure-alignment"="8" }

define internal i32 @look_up(ptr %table, i32 %index) noinline {
  %slot = getelementptr i32, ptr %table, i32 %index
  %value = load i32, ptr %slot
  ret i32 %value
}

; So does one that a function reads.
; CHECK-LABEL: == read_by_function
; CHECK-NOT: .local
; CHECK: cvta.param
; CHECK-NOT: .local
; CHECK: ret;
define void @read_by_function(ptr %closure) "scythe-kernel"="single_task" "scythe-closure-size"="408" "scythe-closure-alignment"="8" {
  %copy = alloca [100 x i32]
  %data = load ptr, ptr %closure
  %table = getelementptr inbounds i8, ptr %closure, i64 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %copy, ptr align 4 %table, i64 400, i1 false)
  %index = load i32, ptr %data
  %own = getelementptr i32, ptr %copy, i32 %index
  %next = load i32, ptr %own
  %value = call i32 @look_up(ptr %copy, i32 %next)
  store i32 %value, ptr %data
  ret void
}

define internal i64 @first_pair(ptr byval([100 x i32]) align 8 %table, i32 %index) noinline {
  %slot = getelementptr i64, ptr %table, i32 %index
  %pair = load i64, ptr %slot, align 8
  ret i64 %pair
}

; But not where the function counts on more alignment than that part has.
; CHECK-LABEL: == less_aligned
; CHECK-NOT: cvta.param
; CHECK: st.local
; CHECK-NOT: cvta.param
; CHECK: call.uni {{.*}}first_pair
define void @less_aligned(ptr %closure) "scythe-kernel"="single_task" "scythe-closure-size"="416" "scythe-closure-alignment"="8" {
  %copy = alloca [100 x i32], align 8
  %data = load ptr, ptr %closure
  %table = getelementptr inbounds i8, ptr %closure, i64 12
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %copy, ptr align 4 %table, i64 400, i1 false)
  %index = load i32, ptr %data
  %pair = call i64 @first_pair(ptr byval([100 x i32]) align 8 %copy, i32 %index)
  store i64 %pair, ptr %data
  ret void
}
