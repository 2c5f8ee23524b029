; RUN: %spirv %s | FileCheck %s

; The block holds the range, and then the closure. Work-items beyond the range return.
; CHECK: module words=0x8 flags=0 sub_groups=0 local=0
; CHECK: OpEntryPoint Kernel {{%.*}} "scythe_kernel" %gl_GlobalInvocationID
; CHECK: OpExecutionMode {{%.*}} ContractionOff
; CHECK: FuncParamAttr ByVal
; CHECK: OpTypeArray %ulong %uint_2
; CHECK: OpULessThan
; CHECK-NEXT: OpBranchConditional
define void @ranged(ptr %closure) "scythe-kernel"="range" "scythe-closure-size"="8" {
  %data = load ptr, ptr %closure
  %id = call i64 @__scythe_global_id(i32 0)
  store i64 %id, ptr %data
  ret void
}

; A large closure is passed by its address.
; CHECK: module words=0x800
; CHECK: OpTypeArray %ulong %uint_1
define void @large(ptr %closure) "scythe-kernel"="single_task" "scythe-closure-size"="4000" {
  %data = load ptr, ptr %closure
  store i32 1, ptr %data
  ret void
}

; CHECK: module words=0x0 flags=1 sub_groups=0 local=128
; CHECK: OpExecutionMode {{%.*}} LocalSize 8 4 1
; CHECK: OpBitcast %_ptr_Workgroup_double
@key = internal constant i8 0
define void @shaped(ptr %closure) "scythe-kernel"="nd_range" "scythe-closure-size"="8" "scythe-dimensions"="2"
    "scythe-work-group-size-0"="8" "scythe-work-group-size-1"="4" {
  %shared = call ptr @__scythe_group_memory(ptr @key, i64 24, i64 8)
  store double 1.0, ptr %shared
  ret void
}

declare i64 @__scythe_global_id(i32)
declare ptr @__scythe_group_memory(ptr, i64, i64)
