; RUN: %scythe-lower --target=x86-64-v3 --verify-steps -o - %s | FileCheck %s
; RUN: %scythe-lower --target=x86-64-v4 --verify-steps -o - %s | FileCheck %s --check-prefix=WIDE

; An unsigned index, even one that a loop never changes, needs only 32-bit lanes.
; CHECK-LABEL: {{^}}look_up.rows
; CHECK-NOT: vpgatherq
; CHECK: vpgatherdd
; CHECK-NOT: vpgatherq
; CHECK: .cfi_endproc
define void @look_up(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %n.field = getelementptr i8, ptr %closure, i64 8
  %n = load i64, ptr %n.field
  %id = call i64 @__scythe_global_id(i32 0)
  %element = getelementptr i32, ptr %data, i64 %id
  %key = load i32, ptr %element
  %column = zext i32 %key to i64
  br label %loop
loop:
  %row = phi i64 [ 0, %0 ], [ %next, %loop ]
  %hash = phi i32 [ 1, %0 ], [ %mixed, %loop ]
  %entry = getelementptr [1000 x i32], ptr %data, i64 %row, i64 %column
  %x = load i32, ptr %entry
  %scaled = mul i32 %hash, %x
  %shifted = lshr i32 %scaled, 3
  %mixed = xor i32 %scaled, %shifted
  %next = add i64 %row, 1
  %goes_on = icmp ult i64 %next, %n
  br i1 %goes_on, label %loop, label %end
end:
  store i32 %mixed, ptr %element
  ret void
}

; Lanes at a constant distance are stored without a vector of pointers.
; CHECK-LABEL: {{^}}column.rows
; CHECK-NOT: vpextrq
; CHECK: 1500({{.*}})
; CHECK-NOT: vpextrq
; CHECK: .cfi_endproc
define void @column(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %n.field = getelementptr i8, ptr %closure, i64 8
  %n = load i32, ptr %n.field
  %id = call i64 @__scythe_global_id(i32 0)
  %element = getelementptr i32, ptr %data, i64 %id
  %x = load i32, ptr %element
  %square = mul i32 %x, %x
  %shifted = lshr i32 %square, 3
  %mixed = xor i32 %square, %shifted
  %cell = getelementptr [25 x i32], ptr %data, i64 %id
  store i32 %mixed, ptr %cell
  ret void
}

; AVX2 cannot mask bytes, but needs no mask to read within a page.
; CHECK-LABEL: {{^}}bytes.rows
; CHECK: {{\$4095|\$4080}}
; CHECK: .cfi_endproc
define void @bytes(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %n.field = getelementptr i8, ptr %closure, i64 8
  %n = load i32, ptr %n.field
  %id = call i64 @__scythe_global_id(i32 0)
  %element = getelementptr i32, ptr %data, i64 %id
  %x = load i32, ptr %element
  %is_wanted = icmp eq i32 %x, %n
  br i1 %is_wanted, label %work, label %end
work:
  %place = getelementptr i8, ptr %data, i64 %id
  %byte = load i8, ptr %place
  %word = zext i8 %byte to i32
  store i32 %word, ptr %element
  br label %end
end:
  ret void
}

; Nor for words, whose masked loads are slow on some processors unless they are in the cache.
; CHECK-LABEL: {{^}}words.rows
; CHECK: {{\$4095|\$4092}}
; CHECK: .cfi_endproc
define void @words(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %n.field = getelementptr i8, ptr %closure, i64 8
  %n = load i64, ptr %n.field
  %id = call i64 @__scythe_global_id(i32 0)
  %is_inside = icmp ult i64 %id, %n
  br i1 %is_inside, label %work, label %end
work:
  %element = getelementptr i32, ptr %data, i64 %id
  %x = load i32, ptr %element
  %square = mul i32 %x, %x
  store i32 %square, ptr %element
  br label %end
end:
  ret void
}

; On AVX-512, evenly spaced lanes share one address and constant offsets, and a half without active
; lanes is jumped over.
; WIDE-LABEL: {{^}}some_of_a_column.rows32
; WIDE-NOT: vpgatherq
; WIDE: {{test|kortest}}w
; WIDE-COUNT-2: vpgatherdd
; WIDE-NOT: vpgatherq
; WIDE: .cfi_endproc
define void @some_of_a_column(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %id = call i64 @__scythe_global_id(i32 0)
  %element = getelementptr i32, ptr %data, i64 %id
  %x = load i32, ptr %element
  %is_wanted = icmp eq i32 %x, 0
  br i1 %is_wanted, label %work, label %end
work:
  %cell = getelementptr [500 x i32], ptr %data, i64 %id
  %y = load i32, ptr %cell
  store i32 %y, ptr %element
  br label %end
end:
  ret void
}

; AVX2 jumps over an idle half too.
; CHECK-LABEL: {{^}}some_look_up.rows16
; CHECK: testb
; CHECK-NEXT: je
; CHECK-COUNT-2: vpgatherdd
; CHECK: .cfi_endproc
define void @some_look_up(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %id = call i64 @__scythe_global_id(i32 0)
  %element = getelementptr i32, ptr %data, i64 %id
  %x = load i32, ptr %element
  %square = mul i32 %x, %x
  %shifted = lshr i32 %square, 3
  %key = xor i32 %square, %shifted
  %is_wanted = icmp sgt i32 %key, 0
  br i1 %is_wanted, label %work, label %end
work:
  %cell = getelementptr i32, ptr %data, i32 %key
  %y = load i32, ptr %cell
  store i32 %y, ptr %element
  br label %end
end:
  ret void
}

; A loop down a column keeps 32-bit indices, though the optimiser hoists the lanes' part of them.
; WIDE-LABEL: {{^}}turned.rows
; WIDE-NOT: gatherq
; WIDE: gatherd
; WIDE-NOT: gatherq
; WIDE: .cfi_endproc
define void @turned(ptr %closure) #1 {
  %data = load ptr, ptr %closure
  %tile = call ptr @__scythe_local_memory()
  %x = call i64 @__scythe_local_id(i32 0)
  %y = call i64 @__scythe_local_id(i32 1)
  %element = getelementptr [16 x float], ptr %data, i64 %y, i64 %x
  %value = load float, ptr %element
  %own = getelementptr [17 x float], ptr %tile, i64 %y, i64 %x
  store float %value, ptr %own
  call void @__scythe_work_group_barrier()
  %mirrored = getelementptr [17 x float], ptr %tile, i64 %x, i64 %y
  %other = load float, ptr %mirrored
  %square = fmul float %other, %other
  store float %square, ptr %element
  ret void
}

declare i64 @__scythe_global_id(i32)
declare i64 @__scythe_local_id(i32)
declare ptr @__scythe_local_memory()
declare void @__scythe_work_group_barrier()
attributes #0 = { "scythe-kernel"="nd_range" "scythe-closure-size"="32" "scythe-closure-alignment"="8" }
attributes #1 = { "scythe-kernel"="nd_range" "scythe-dimensions"="2" "scythe-closure-size"="32" "scythe-closure-alignment"="8" }
