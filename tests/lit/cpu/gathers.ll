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

declare i64 @__scythe_global_id(i32)
attributes #0 = { "scythe-kernel"="nd_range" "scythe-closure-size"="32" "scythe-closure-alignment"="8" }
