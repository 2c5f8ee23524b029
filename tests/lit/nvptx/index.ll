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

; `int i = id; if (i < count) out[i] = 0` computes `i` once.
; CHECK-LABEL: .entry guarded_index
; CHECK-NOT:   mad.lo.s64
; CHECK:       mad.lo.s32
; CHECK-NOT:   mad.lo
define void @guarded_index(ptr %closure) "scythe-kernel"="nd_range" "scythe-closure-size"="16" {
  %out = load ptr, ptr %closure
  %field = getelementptr i8, ptr %closure, i64 8
  %count = load i32, ptr %field
  %id = call i64 @__scythe_global_id(i32 0)
  %i = trunc i64 %id to i32
  %is_inside = icmp slt i32 %i, %count
  br i1 %is_inside, label %inside, label %done
inside:
  %index = sext i32 %i to i64
  %slot = getelementptr inbounds i32, ptr %out, i64 %index
  store i32 0, ptr %slot
  br label %done
done:
  ret void
}

; `if (i > 0) out[i] = out[i - 1]` computes one address.
; CHECK-LABEL: .entry step_back
; CHECK:       ld.global.b32 {{.*}}, [[[ADDRESS:%rd[0-9]+]]+-4];
; CHECK-NEXT:  st.global.b32 [[[ADDRESS]]]
define void @step_back(ptr %closure) "scythe-kernel"="nd_range" "scythe-closure-size"="8" {
  %out = load ptr, ptr %closure
  %id = call i64 @__scythe_global_id(i32 0)
  %i = trunc i64 %id to i32
  %is_inside = icmp sgt i32 %i, 0
  br i1 %is_inside, label %inside, label %exit
inside:
  %before = add nsw i32 %i, -1
  %from = getelementptr inbounds i32, ptr %out, i32 %before
  %value = load i32, ptr %from
  %to = getelementptr inbounds i32, ptr %out, i32 %i
  store i32 %value, ptr %to
  br label %exit
exit:
  ret void
}
