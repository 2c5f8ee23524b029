; RUN: %spirv %s | FileCheck %s

; A captured pointer is global, also round a loop; one that may be local too is generic.
; CHECK: OpPhi %_ptr_CrossWorkgroup_uchar
; CHECK: OpBitcast %_ptr_CrossWorkgroup_uint
; CHECK: OpSelect %_ptr_Generic_uchar
; CHECK: OpBitcast %_ptr_Generic_ushort
; A called function takes any pointer.
; CHECK: OpPtrCastToGeneric
; CHECK-NEXT: OpFunctionCall
; CHECK: OpFunctionParameter %_ptr_Generic_uchar
define void @spaces(ptr %closure) "scythe-kernel"="nd_range" "scythe-closure-size"="8" {
entry:
  %private = alloca i64
  %data = load ptr, ptr %closure
  br label %loop
loop:
  %place = phi ptr [%data, %entry], [%next, %loop]
  %value = load i32, ptr %place
  %next = getelementptr i32, ptr %place, i64 1
  %again = icmp sgt i32 %value, 0
  br i1 %again, label %loop, label %done
done:
  %local = call ptr @__scythe_local_memory()
  %is_zero = icmp eq i32 %value, 0
  %either = select i1 %is_zero, ptr %local, ptr %next
  store i16 1, ptr %either
  call void @fill(ptr %private)
  ret void
}

define internal void @fill(ptr %place) noinline {
  store i64 2, ptr %place
  ret void
}

declare ptr @__scythe_local_memory()
