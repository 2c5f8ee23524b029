; RUN: %spirv %s | FileCheck %s

; CHECK: module words=0x0 flags=2
; CHECK: OpCapability Int64Atomics
; Acquire, at device scope, of local and global memory.
; CHECK: OpAtomicLoad %ulong {{%.*}} %uint_1 %uint_770
; CHECK: OpAtomicStore {{%.*}} %uint_2 %uint_0
; CHECK: OpAtomicSMin %uint
; A sum of floats, and an exchange of a byte, are loops on a word.
; CHECK: OpFAdd
; CHECK: OpAtomicCompareExchange %uint
; CHECK: OpAtomicCompareExchange %uint
; CHECK: OpMemoryBarrier %uint_0 %uint_784
define void @atomics(ptr %closure) "scythe-kernel"="single_task" "scythe-closure-size"="8" {
  %data = load ptr, ptr %closure
  %x = call i64 @__scythe_atomic(ptr %data, i64 0, i32 0, i32 3, i32 1, i32 3)
  call i64 @__scythe_atomic(ptr %data, i64 %x, i32 1, i32 1, i32 0, i32 2)
  call i64 @__scythe_atomic(ptr %data, i64 %x, i32 5, i32 0, i32 0, i32 3)
  call i64 @__scythe_atomic(ptr %data, i64 %x, i32 3, i32 4, i32 0, i32 3)
  atomicrmw xchg ptr %data, i8 1 monotonic
  call void @__scythe_fence(i32 4, i32 4)
  ret void
}

declare i64 @__scythe_atomic(ptr, i64, i32, i32, i32, i32)
declare void @__scythe_fence(i32, i32)
