; RUN: %after spread-private-memory %s | FileCheck %s
; RUN: %after widen %s | FileCheck %s --check-prefix=WIDE
; RUN: %scythe-lower --target=x86-64-v3 %s -o - | FileCheck %s --check-prefix=AVX2

; Elements are interleaved: lanes are one element apart, and a lane's elements a vector apart.
; CHECK-LABEL: define {{.*}} @interleaved.body(
; CHECK: %table = alloca [2048 x i8], align 64
; CHECK: getelementptr inbounds [4 x i8], ptr %table
; CHECK: mul nsw i64 %{{.*}}, 32
; CHECK: store i32 {{.*}} !scythe.interleaved
define void @interleaved(ptr %closure) #0 {
  %table = alloca [16 x i32]
  %data = load ptr, ptr %closure
  %n.field = getelementptr i8, ptr %closure, i64 8
  %n = load i32, ptr %n.field
  %id = call i64 @__scythe_global_id(i32 0)
  %cell = getelementptr inbounds i32, ptr %table, i32 %n
  store i32 %n, ptr %cell
  %other = getelementptr inbounds i32, ptr %table, i64 %id
  %x = load i32, ptr %other
  store i32 %x, ptr %data
  ret void
}

; An array whose address escapes keeps its layout, and the lanes' copies follow each other.
; CHECK-LABEL: define {{.*}} @escapes.body(
; CHECK: %table = alloca [2048 x i8], align 64
; CHECK: getelementptr inbounds [64 x i8], ptr %table
define void @escapes(ptr %closure) #0 {
  %table = alloca [16 x i32]
  %data = load ptr, ptr %closure
  %n.field = getelementptr i8, ptr %closure, i64 8
  %n = load i32, ptr %n.field
  %id = call i64 @__scythe_global_id(i32 0)
  store ptr %table, ptr %data
  ret void
}

; Lanes that have returned do not miss their elements, but those that only wait do.
; WIDE-LABEL: define {{.*}} @guarded.body(
; WIDE-NOT: load <32 x i32>
; WIDE: store <32 x i32>
; WIDE: load <32 x i32>
; WIDE-NEXT: select
; WIDE: store <32 x i32>
; AVX2-LABEL: {{^}}guarded.rows16
; AVX2-NOT: maskmov{{.*}}){{$}}
; AVX2: .cfi_endproc
define void @guarded(ptr %closure) #0 {
  %table = alloca [16 x i32]
  %data = load ptr, ptr %closure
  %n.field = getelementptr i8, ptr %closure, i64 8
  %n = load i32, ptr %n.field
  %id = call i64 @__scythe_global_id(i32 0)
  %i = trunc i64 %id to i32
  %is_inside = icmp slt i32 %i, %n
  br i1 %is_inside, label %fill, label %end
fill:
  %cell = getelementptr inbounds i32, ptr %table, i32 %n
  store i32 %i, ptr %cell
  %is_odd = trunc i64 %id to i1
  br i1 %is_odd, label %change, label %read
change:
  store i32 7, ptr %table
  br label %read
read:
  %other = getelementptr inbounds i32, ptr %table, i64 %id
  %x = load i32, ptr %other
  store i32 %x, ptr %data
  br label %end
end:
  ret void
}

; Interleaved bytes are cleared together, not a word for each trip.
; AVX2-LABEL: clears.rows{{.*}}:
; AVX2: memset
define void @clears(ptr %closure) #0 {
  %table = alloca [4096 x i8]
  %data = load ptr, ptr %closure
  br label %loop
loop:
  %index = phi i64 [ 0, %0 ], [ %next, %loop ]
  %cell = getelementptr inbounds i8, ptr %table, i64 %index
  store i8 0, ptr %cell
  %next = add nuw i64 %index, 1
  %goes_on = icmp ult i64 %next, 4096
  br i1 %goes_on, label %loop, label %end
end:
  %place.field = getelementptr i8, ptr %closure, i64 8
  %place = load i64, ptr %place.field
  %chosen = getelementptr inbounds i8, ptr %table, i64 %place
  %id = call i64 @__scythe_global_id(i32 0)
  %low = trunc i64 %id to i8
  store i8 %low, ptr %chosen
  %x = load i8, ptr %table
  %element = getelementptr i8, ptr %data, i64 %id
  store i8 %x, ptr %element
  ret void
}

declare i64 @__scythe_global_id(i32)
attributes #0 = { "scythe-kernel"="nd_range" "scythe-closure-size"="32" "scythe-closure-alignment"="8" }
