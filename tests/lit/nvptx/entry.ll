; The closure is a byte array, only the words in use follow it, and captured pointers are global.
; RUN: %ptx %s | FileCheck %s

declare i64 @__scythe_global_id(i32)
declare i64 @__scythe_global_offset(i32)
declare ptr @__scythe_device_global(i32)

; CHECK-LABEL: == plain sm_75 words=0x0 items=1
; CHECK: .param .align 8 .b8 plain_param_0[16]
; CHECK-NEXT: )
; CHECK-NOT: ntid {{[0-9]}}
; CHECK-NOT: .local
; CHECK: st.global.b64
define void @plain(ptr %closure) #0 {
  %out = load ptr, ptr %closure
  %id = call i64 @__scythe_global_id(i32 0)
  %slot = getelementptr i64, ptr %out, i64 %id
  store i64 %id, ptr %slot, align 8
  ret void
}

; CHECK-LABEL: == odd_name sm_75 words=0x2 items=1
; CHECK: .param .u64 odd_name_param_1
; CHECK-NEXT: .param .u64 .ptr .global {{.*}}odd_name_param_2
; CHECK-NEXT: .param .u64 .ptr .global {{.*}}odd_name_param_3
; CHECK: .reqntid 16, 8, 1
; CHECK: ld.param.b64 [[ADDRESS:%rd[0-9]+]], [odd_name_param_3]
; CHECK: st.global.b64 [[[ADDRESS]]]
define void @odd.name(ptr %closure) #1 {
  %offset = call i64 @__scythe_global_offset(i32 1)
  %global = call ptr @__scythe_device_global(i32 1)
  store i64 %offset, ptr %global, align 8
  ret void
}

; Only a large closure asks for the newer PTX. Indexing it makes no copy.
; CHECK-LABEL: == large sm_75
; CHECK: .version 8.1
; CHECK-NOT: .local
; CHECK: st.global.b8
define void @large(ptr %closure) #2 {
  %out = load ptr, ptr %closure
  %id = call i64 @__scythe_global_id(i32 0)
  %byte = getelementptr i8, ptr %closure, i64 %id
  %value = load i8, ptr %byte
  store i8 %value, ptr %out
  ret void
}

attributes #0 = { "scythe-kernel"="nd_range" "scythe-closure-size"="16" "scythe-closure-alignment"="8" }
attributes #1 = { "scythe-kernel"="nd_range" "scythe-dimensions"="2" "scythe-global-count"="2" "scythe-work-group-size-0"="16" "scythe-work-group-size-1"="8" "scythe-work-group-size-2"="1" }
attributes #2 = { "scythe-kernel"="nd_range" "scythe-closure-size"="8000" "scythe-closure-alignment"="8" }
