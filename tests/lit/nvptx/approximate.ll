; RUN: %ptx %s | FileCheck %s

; CHECK: sin.approx.f32
; CHECK: ex2.approx.f32
; CHECK: lg2.approx.f32
; CHECK: rsqrt.approx.f32
; CHECK: div.approx.f32
; CHECK: sqrt.rn.f32
; CHECK: div.rn.f32
; CHECK: mul.rn.f16
; CHECK: fma.rn.f32
define void @chain(ptr %closure) "scythe-kernel"="single_task" "scythe-closure-size"="8" {
  %data = load ptr, ptr %closure
  %x = load float, ptr %data
  %sin = call afn float @llvm.sin.f32(float %x)
  %exp = call afn float @llvm.exp.f32(float %sin)
  %log = call afn float @llvm.log2.f32(float %exp)
  %root = call afn float @llvm.sqrt.f32(float %log)
  %inverse = fdiv afn float 1.0, %root
  %rough = fdiv afn float %x, %inverse
  %exact_root = call float @llvm.sqrt.f32(float %rough)
  %exact = fdiv float %x, %exact_root
  %half = fptrunc float %exact to half
  %wide = fpext half %half to float
  %square = fmul float %wide, %wide
  %half_square = fptrunc float %square to half
  %y = fpext half %half_square to float
  %product = fmul contract float %y, %x
  %sum = fadd contract float %product, %x
  store float %sum, ptr %data
  ret void
}

; Only the side that is taken pays for its maths.
; CHECK-LABEL: == either
; CHECK-NOT: selp
; CHECK:     bra
; CHECK-NOT: selp
; CHECK:     ret;
define void @either(ptr %closure) "scythe-kernel"="single_task" "scythe-closure-size"="8" {
  %data = load ptr, ptr %closure
  %x = load float, ptr %data
  %is_large = fcmp ogt float %x, 9.0
  %root = call float @llvm.sqrt.f32(float %x)
  %quotient = fdiv float 3.0, %x
  %result = select i1 %is_large, float %root, float %quotient
  store float %result, ptr %data
  ret void
}
