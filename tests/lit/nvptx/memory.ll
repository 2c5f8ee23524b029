; RUN: %ptx %s | FileCheck %s

@key = internal constant i8 0
declare ptr @__scythe_local_memory()
declare ptr @__scythe_group_memory(ptr, i64, i64)
declare i64 @__scythe_atomic(ptr, i64, i32, i32, i32, i32)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

; Local accessors follow the static bytes.
; CHECK-LABEL: == shared
; CHECK: st.shared.b32 [__scythe_shared_memory], 1
; CHECK: st.shared.b32 [__scythe_shared_memory+256], 2
define void @shared(ptr %closure) #0 {
  %fixed = call ptr @__scythe_group_memory(ptr @key, i64 200, i64 4)
  %accessors = call ptr @__scythe_local_memory()
  store i32 1, ptr %fixed
  store i32 2, ptr %accessors
  ret void
}

define internal void @copy_restricted(ptr noalias %to, ptr noalias %from) {
  %value = load i32, ptr %from
  store i32 %value, ptr %to
  ret void
}

; CHECK-LABEL: == restricted
; CHECK: ld.global.nc.b32
define void @restricted(ptr %closure) #0 {
  %to = load ptr, ptr %closure
  %second = getelementptr i8, ptr %closure, i64 8
  %from = load ptr, ptr %second
  call void @copy_restricted(ptr %to, ptr %from)
  ret void
}

; The store may change what the load reads. Aligned neighbours become one access.
; CHECK-LABEL: == unrestricted
; CHECK: ld.global.v{{[24]}}.b{{32|64}}
; CHECK: st.global.v{{[24]}}.b{{32|64}}
define void @unrestricted(ptr %closure) #0 {
  %to = load ptr, ptr %closure
  %second = getelementptr i8, ptr %closure, i64 8
  %from = load ptr, ptr %second
  call void @llvm.memcpy.p0.p0.i64(ptr align 16 %to, ptr align 16 %from, i64 16, i1 false)
  ret void
}

; CHECK-LABEL: == atomics
; CHECK-NOT: cas
; CHECK: atom.global.add.f32
; CHECK-NOT: cas
; CHECK: atom.relaxed.sys.global.add.f64
; CHECK: atom.acq_rel.cta.shared.max.u32
; CHECK: fence.sc.gpu
; CHECK-NEXT: atom.acq_rel.gpu.global.exch.b64
; CHECK: "static_local_bytes": 256
define void @atomics(ptr %closure) #0 {
  %global = load ptr, ptr %closure
  %local = call ptr @__scythe_local_memory()
  %a = call i64 @__scythe_atomic(ptr %global, i64 1, i32 4, i32 4, i32 0, i32 3)
  %b = call i64 @__scythe_atomic(ptr %global, i64 %a, i32 3, i32 5, i32 0, i32 4)
  %c = call i64 @__scythe_atomic(ptr %local, i64 %b, i32 6, i32 1, i32 3, i32 2)
  %d = call i64 @__scythe_atomic(ptr %global, i64 %c, i32 2, i32 3, i32 4, i32 3)
  ret void
}

attributes #0 = { "scythe-kernel"="nd_range" "scythe-closure-size"="16" "scythe-closure-alignment"="8" }
