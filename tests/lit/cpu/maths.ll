; RUN: %after optimise-vectors %s | FileCheck %s --implicit-check-not=llvm.exp.v --implicit-check-not=expf --implicit-check-not=tanhf
; RUN: %avx2-after optimise-vectors %s | FileCheck %s --check-prefix=AVX2

; CHECK-LABEL: define {{.*}} @functions.rows{{16|32}}(
; CHECK: @llvm.fma.v{{16|32}}f32
; CHECK-NOT: x double>
; CHECK: @_ZGVeN16v_erff
; CHECK: @llvm.x86.avx512.rsqrt14.ps.512
; AVX2-LABEL: define {{.*}} @functions.rows{{8|16}}(
; AVX2: @_ZGVdN8v_erff
; AVX2: @llvm.sqrt.v{{8|16}}f32
define void @functions(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %n.field = getelementptr i8, ptr %closure, i64 8
  %n = load i32, ptr %n.field
  %id = call i64 @__scythe_global_id(i32 0)
  %element = getelementptr float, ptr %data, i64 %id
  %x = load float, ptr %element
  %exp = call float @llvm.exp.f32(float %x)
  %power = call float @llvm.pow.f32(float %exp, float %x)
  %tanh = call float @llvm.tanh.f32(float %power)
  %erf = call float @erff(float %tanh)
  %root = call afn float @llvm.sqrt.f32(float %erf)
  %inverse = fdiv afn float 1.0, %root
  store float %inverse, ptr %element
  ret void
}

; An approximate sine has no branch for huge angles.
; CHECK-LABEL: define {{.*}} @rough.rows{{16|32}}(
; CHECK-NOT: @sinf
; CHECK: ret void
define void @rough(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %id = call i64 @__scythe_global_id(i32 0)
  %element = getelementptr float, ptr %data, i64 %id
  %x = load float, ptr %element
  %sine = call afn float @llvm.sin.f32(float %x)
  store float %sine, ptr %element
  ret void
}

; Only rare arguments leave the kernel.
; CHECK-LABEL: define {{.*}} @in_double.rows16(
; CHECK-NOT: @tgammaf
; CHECK: scythe.tgamma.f32.exit{{.*}}:
; CHECK: fdiv <16 x double>
; CHECK: br i1
; CHECK: @_ZGVeN8vv_pow
define void @in_double(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %id = call i64 @__scythe_global_id(i32 0)
  %element = getelementptr float, ptr %data, i64 %id
  %x = load float, ptr %element
  %gamma = call float @tgammaf(float %x)
  %wide = fpext float %gamma to double
  %power = call double @llvm.pow.f64(double %wide, double %wide)
  %narrow = fptrunc double %power to float
  store float %narrow, ptr %element
  ret void
}

declare float @tgammaf(float) nounwind willreturn memory(none)
declare i64 @__scythe_global_id(i32)
declare float @erff(float) nounwind willreturn memory(none)
attributes #0 = { "scythe-kernel"="nd_range" "scythe-closure-size"="32" "scythe-closure-alignment"="8" }
