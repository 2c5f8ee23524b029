; `int i = id; out[3 * i + 1] = 0` needs no 64-bit arithmetic before the address.
; RUN: %ptx %s | FileCheck %s --implicit-check-not=shr.s64 --implicit-check-not=mul.lo.s64

declare i64 @__scythe_global_id(i32)

; CHECK: mad.lo.s32
; CHECK: mul.wide.s32 {{.*}}, 4;
define void @int_index(ptr %closure) "scythe-kernel"="nd_range" "scythe-closure-size"="8" {
  %out = load ptr, ptr %closure
  %id = call i64 @__scythe_global_id(i32 0)
  %high = mul i64 %id, 12884901888
  %sum = add i64 %high, 4294967296
  %index = ashr exact i64 %sum, 32
  %slot = getelementptr inbounds i32, ptr %out, i64 %index
  store i32 0, ptr %slot
  ret void
}
