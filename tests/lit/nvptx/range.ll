; RUN: %ptx %s | FileCheck %s

declare i64 @__scythe_global_id(i32)

; A short kernel has four loads in flight before its first store.
; CHECK-LABEL: == copy sm_75 words=0x48 items=4
; CHECK: .maxntid 256
; CHECK-COUNT-4: ld.global.b32
; CHECK-COUNT-4: st.global.b32
define void @copy(ptr %closure) #0 {
  %in = load ptr, ptr %closure
  %second = getelementptr inbounds i8, ptr %closure, i64 8
  %out = load ptr, ptr %second
  %id = call i64 @__scythe_global_id(i32 0)
  %from = getelementptr float, ptr %in, i64 %id
  %to = getelementptr float, ptr %out, i64 %id
  %value = load float, ptr %from
  store float %value, ptr %to
  ret void
}

; Work-items that may talk to each other are not interleaved. Both axes are checked.
; CHECK-LABEL: == count sm_75 words=0xd8 items=1
; CHECK-COUNT-2: setp.{{lt|ge}}.u64
; CHECK: bra
; CHECK: atom.global.add.u32
define void @count(ptr %closure) #0 "scythe-dimensions"="2" {
  %counter = load ptr, ptr %closure
  %old = atomicrmw add ptr %counter, i32 1 syncscope("device") monotonic
  ret void
}

attributes #0 = { "scythe-kernel"="range" "scythe-closure-size"="16" "scythe-closure-alignment"="8" }
