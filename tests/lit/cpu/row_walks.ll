; RUN: %avx2-after widen %s | FileCheck %s
; RUN: %scythe-lower --target=x86-64-v3 -o /dev/null --report=- %s \
; RUN:   | FileCheck %s --check-prefix=REPORT --implicit-check-not='lane by lane'
; REPORT: each lane walks a row of its own

; Each lane loads four trips' worth of its row at once, though the rows' length is unknown.
; CHECK-LABEL: define {{.*}} @row_sums.body(
; CHECK-COUNT-8: load <4 x i32>
define void @row_sums(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %length.field = getelementptr i8, ptr %closure, i64 8
  %length = load i64, ptr %length.field
  %id = call i64 @__scythe_global_id(i32 0)
  %start = mul i64 %id, %length
  %row = getelementptr i32, ptr %data, i64 %start
  br label %loop
loop:
  %index = phi i64 [ 0, %0 ], [ %next, %loop ]
  %hash = phi i32 [ 1, %0 ], [ %mixed, %loop ]
  %element = getelementptr i32, ptr %row, i64 %index
  %x = load i32, ptr %element
  %scaled = mul i32 %hash, 31
  %mixed = xor i32 %scaled, %x
  %next = add nuw nsw i64 %index, 1
  %goes_on = icmp ult i64 %next, %length
  br i1 %goes_on, label %loop, label %end
end:
  %result = getelementptr i32, ptr %data, i64 %id
  store i32 %mixed, ptr %result
  ret void
}

; Nor does it go lane by lane when only some lanes have a row. The others load zeros.
; CHECK-LABEL: define {{.*}} @some_rows.body(
; CHECK-COUNT-8: load <4 x i32>
; CHECK: store <4 x i32> zeroinitializer
; CHECK-COUNT-8: load <4 x i32>
define void @some_rows(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %id = call i64 @__scythe_global_id(i32 0)
  %result = getelementptr i32, ptr %data, i64 %id
  %wish = load i32, ptr %result
  %is_wanted = icmp ne i32 %wish, 0
  br i1 %is_wanted, label %loop, label %end
loop:
  %index = phi i64 [ 0, %0 ], [ %next, %loop ]
  %hash = phi i32 [ 1, %0 ], [ %mixed, %loop ]
  %element = getelementptr [1000 x i32], ptr %data, i64 %id, i64 %index
  %x = load i32, ptr %element
  %scaled = mul i32 %hash, 31
  %mixed = xor i32 %scaled, %x
  %next = add nuw nsw i64 %index, 1
  %goes_on = icmp ult i64 %next, 1000
  br i1 %goes_on, label %loop, label %done
done:
  store i32 %mixed, ptr %result
  br label %end
end:
  ret void
}

; A store along its row, once an inner loop has done the work, does not narrow a kernel.
; CHECK-LABEL: define {{.*}} @row_of_powers.body(
; CHECK: fmul <{{16|32}} x float>
define void @row_of_powers(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %length.field = getelementptr i8, ptr %closure, i64 8
  %length = load i64, ptr %length.field
  %id = call i64 @__scythe_global_id(i32 0)
  %word = trunc i64 %id to i32
  %base = sitofp i32 %word to float
  br label %outer
outer:
  %index = phi i64 [ 0, %0 ], [ %next, %result ]
  br label %inner
inner:
  %trip = phi i64 [ 0, %outer ], [ %next_trip, %inner ]
  %power = phi float [ 1.0, %outer ], [ %higher, %inner ]
  %higher = fmul float %power, %base
  %next_trip = add nuw nsw i64 %trip, 1
  %repeats = icmp ult i64 %trip, %index
  br i1 %repeats, label %inner, label %result
result:
  %element = getelementptr [1000 x float], ptr %data, i64 %id, i64 %index
  store float %higher, ptr %element
  %next = add nuw nsw i64 %index, 1
  %goes_on = icmp ult i64 %next, %length
  br i1 %goes_on, label %outer, label %end
end:
  ret void
}

declare i64 @__scythe_global_id(i32)
attributes #0 = { "scythe-kernel"="range" "scythe-closure-size"="16" "scythe-closure-alignment"="8" }
