; RUN: %spirv %s | FileCheck %s --implicit-check-not=Float16 --implicit-check-not=Float64

; CHECK: OpExtInst %float {{%.*}} sin
; CHECK: OpExtInst %float {{%.*}} native_exp2
; CHECK: OpExtInst %float {{%.*}} erf
; CHECK: OpExtInst %float {{%.*}} frexp
; Only what may be fused is.
; CHECK: OpExtInst %float {{%.*}} fma
; CHECK: OpFMul
; CHECK: OpFAdd
define void @chain(ptr %closure) "scythe-kernel"="single_task" "scythe-closure-size"="8" {
  %data = load ptr, ptr %closure
  %x = load float, ptr %data
  %sin = call float @llvm.sin.f32(float %x)
  %exp = call afn float @llvm.exp2.f32(float %sin)
  %erf = call float @erff(float %exp)
  %pair = call {float, i32} @llvm.frexp.f32.i32(float %erf)
  %fraction = extractvalue {float, i32} %pair, 0
  %product = fmul contract float %fraction, %x
  %fused = fadd contract float %product, %x
  %square = fmul float %fused, %fused
  %sum = fadd float %square, %x
  %half = fptrunc float %sum to half
  %twice = fadd half %half, %half
  store half %twice, ptr %data
  ret void
}

declare float @erff(float)
