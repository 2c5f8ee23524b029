; RUN: %ptx %s --variants | FileCheck %s
; RUN: %ptx %s | FileCheck %s --check-prefix=GENERAL

; The variant reads once, through the read-only cache, what the general code must read twice.
; CHECK:      apart: 0 read
; CHECK-NEXT: apart: 8 written
; CHECK-NEXT: == reads_again_apart
; CHECK:      ld.global.nc
; CHECK-NOT:  ld.global
; GENERAL:     == reads_again
; GENERAL-NOT: ld.global.nc
; GENERAL:     st.global
; GENERAL:     ld.global.b32
define void @reads_again(ptr %closure) #0 {
  %in = load ptr, ptr %closure
  %second = getelementptr inbounds i8, ptr %closure, i64 8
  %out = load ptr, ptr %second
  %x = load float, ptr %in
  store float %x, ptr %out
  %y = load float, ptr %in
  %next = getelementptr inbounds float, ptr %out, i64 1
  store float %y, ptr %next
  ret void
}

; Neither gets a variant: one has nothing to gain, and the other writes to who knows where.
; CHECK-NOT: apart
define void @reads_first(ptr %closure) #0 {
  %in = load ptr, ptr %closure
  %second = getelementptr inbounds i8, ptr %closure, i64 8
  %out = load ptr, ptr %second
  %x = load float, ptr %in
  store float %x, ptr %out
  ret void
}

define void @follows_a_pointer(ptr %closure) #0 {
  %in = load ptr, ptr %closure
  %out = load ptr, ptr %in
  store i64 1, ptr %out
  %again = load ptr, ptr %in
  store i64 2, ptr %again
  ret void
}

attributes #0 = { "scythe-kernel"="single_task" "scythe-closure-size"="16" "scythe-closure-alignment"="8" }
