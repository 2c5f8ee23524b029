; RUN: %after optimise-vectors %s | FileCheck %s --implicit-check-not=gather --implicit-check-not=scatter

; An array of pairs is read whole, transposed, and written whole.
; CHECK-LABEL: define {{.*}} @swap_pairs.rows32(
; CHECK-COUNT-4: load <16 x float>
; CHECK: shufflevector
; CHECK-COUNT-4: store <16 x float>
define void @swap_pairs(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %n.field = getelementptr i8, ptr %closure, i64 8
  %n = load i32, ptr %n.field
  %id = call i64 @__scythe_global_id(i32 0)
  %x.field = getelementptr inbounds [2 x float], ptr %data, i64 %id
  %y.field = getelementptr inbounds i8, ptr %x.field, i64 4
  %x = load float, ptr %x.field
  %y = load float, ptr %y.field
  %sum = fadd float %x, %y
  store float %sum, ptr %x.field
  store float %x, ptr %y.field
  ret void
}

; Neighbours with a gap between them are two plain vectors, not a record.
; CHECK-LABEL: define {{.*}} @stencil.rows32(
; CHECK-COUNT-2: load <32 x float>
define void @stencil(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %n.field = getelementptr i8, ptr %closure, i64 8
  %n = load i32, ptr %n.field
  %id = call i64 @__scythe_global_id(i32 0)
  %left = getelementptr inbounds float, ptr %data, i64 %id
  %right = getelementptr inbounds i8, ptr %left, i64 8
  %out = getelementptr inbounds i8, ptr %left, i64 65536
  %x = load float, ptr %left
  %y = load float, ptr %right
  %sum = fadd float %x, %y
  store float %sum, ptr %out
  ret void
}

; Records at any addresses are read four fields at a time, and transposed within 128 bits.
; CHECK-LABEL: define {{.*}} @look_up.rows{{[0-9]+}}(
; CHECK-COUNT-16: load <4 x float>
; CHECK: shufflevector {{.*}} <i32 0, i32 {{16|32}}, i32 1, i32 {{17|33}}, i32 4,
define void @look_up(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %id = call i64 @__scythe_global_id(i32 0)
  %index = mul i64 %id, %id
  %a.field = getelementptr inbounds [4 x float], ptr %data, i64 %index
  %b.field = getelementptr inbounds i8, ptr %a.field, i64 4
  %c.field = getelementptr inbounds i8, ptr %a.field, i64 8
  %d.field = getelementptr inbounds i8, ptr %a.field, i64 12
  %a = load float, ptr %a.field
  %b = load float, ptr %b.field
  %c = load float, ptr %c.field
  %d = load float, ptr %d.field
  %first = fdiv float %a, %b
  %second = fdiv float %c, %d
  %result = fdiv float %first, %second
  %out = getelementptr inbounds float, ptr %data, i64 %id
  store float %result, ptr %out
  ret void
}

; Triples under a mask move a register at a time: a vector of 96 would fall apart into scalars.
; CHECK-LABEL: define {{.*}} @triples.rows32(
; CHECK-NOT: <96 x
; CHECK-COUNT-6: @llvm.masked.load.v16f32
; CHECK-NOT: <96 x
; CHECK: ret void
define void @triples(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %n.field = getelementptr i8, ptr %closure, i64 8
  %n = load i32, ptr %n.field
  %id = call i64 @__scythe_global_id(i32 0)
  %i = trunc i64 %id to i32
  %is_inside = icmp slt i32 %i, %n
  br i1 %is_inside, label %work, label %end
work:
  %x.field = getelementptr inbounds [3 x float], ptr %data, i64 %id
  %y.field = getelementptr inbounds i8, ptr %x.field, i64 4
  %z.field = getelementptr inbounds i8, ptr %x.field, i64 8
  %x = load float, ptr %x.field
  %y = load float, ptr %y.field
  %z = load float, ptr %z.field
  %product = fmul float %x, %y
  %sum = fadd float %product, %z
  store float %sum, ptr %x.field
  br label %end
end:
  ret void
}

; Four fields come apart in two rounds of shuffles: the first takes every other element.
; CHECK-LABEL: define {{.*}} @quads.rows32(
; CHECK-COUNT-8: load <16 x float>
; CHECK-NEXT: shufflevector {{.*}} <i32 0, i32 2, i32 4,
define void @quads(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %id = call i64 @__scythe_global_id(i32 0)
  %quad = getelementptr inbounds <4 x float>, ptr %data, i64 %id
  %old = load <4 x float>, ptr %quad
  %turned = shufflevector <4 x float> %old, <4 x float> poison, <4 x i32> <i32 1, i32 2, i32 3, i32 0>
  %new = fmul <4 x float> %turned, %old
  store <4 x float> %new, ptr %quad
  ret void
}

; Four bytes are one word, which shifts take apart.
; CHECK-LABEL: define {{.*}} @pixels.rows32(
; CHECK: load <32 x i32>
; CHECK-NOT: shufflevector
; CHECK: lshr <32 x i32>
; CHECK-NOT: shufflevector
; CHECK: store <32 x i32>
define void @pixels(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %n.field = getelementptr i8, ptr %closure, i64 8
  %n = load i32, ptr %n.field
  %id = call i64 @__scythe_global_id(i32 0)
  %pixel = getelementptr inbounds <4 x i8>, ptr %data, i64 %id
  %old = load <4 x i8>, ptr %pixel
  %turned = shufflevector <4 x i8> %old, <4 x i8> poison, <4 x i32> <i32 1, i32 2, i32 3, i32 0>
  %new = mul <4 x i8> %turned, %old
  store <4 x i8> %new, ptr %pixel
  ret void
}

; So are three, if they are aligned to one. Otherwise the fourth might lie in another page.
; CHECK-LABEL: define {{.*}} @padded_pixels.rows32(
; CHECK: load <32 x i32>
; CHECK-LABEL: define {{.*}} @packed_pixels.rows32(
; CHECK-NOT: load <32 x i32>
; CHECK: store <32 x i8>
define void @padded_pixels(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %id = call i64 @__scythe_global_id(i32 0)
  %pixel = getelementptr inbounds [4 x i8], ptr %data, i64 %id
  %colour = load <3 x i8>, ptr %pixel, align 4
  call void @store_grey(<3 x i8> %colour, ptr %data, i64 %id)
  ret void
}

define void @packed_pixels(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %id = call i64 @__scythe_global_id(i32 0)
  %pixel = getelementptr inbounds [3 x i8], ptr %data, i64 %id
  %colour = load <3 x i8>, ptr %pixel, align 1
  call void @store_grey(<3 x i8> %colour, ptr %data, i64 %id)
  ret void
}

define internal void @store_grey(<3 x i8> %colour, ptr %data, i64 %id) {
  %red = extractelement <3 x i8> %colour, i32 0
  %green = extractelement <3 x i8> %colour, i32 1
  %blue = extractelement <3 x i8> %colour, i32 2
  %yellow = xor i8 %red, %green
  %grey = add i8 %yellow, %blue
  %out = getelementptr inbounds i8, ptr %data, i64 %id
  store i8 %grey, ptr %out
  ret void
}

declare i64 @__scythe_global_id(i32)
attributes #0 = { "scythe-kernel"="nd_range" "scythe-closure-size"="32" "scythe-closure-alignment"="8" }
