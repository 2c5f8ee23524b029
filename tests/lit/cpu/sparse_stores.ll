; RUN: %avx2-after widen %s | FileCheck %s
; RUN: %after widen %s | FileCheck %s --check-prefix=AVX512 --implicit-check-not=ctpop

; Sixteen pairs fill four registers, so up to four lanes store their own.
; CHECK-LABEL: define {{.*}} @some_pairs.body(
; CHECK:       [[ACTIVE:%.+]] = call i16 @llvm.ctpop.i16
; CHECK:       icmp ugt i16 [[ACTIVE]], 4
; CHECK-COUNT-4: @llvm.masked.store.v8f32
; CHECK:       store <2 x float>
; AVX512:      @llvm.masked.store.v16f32
define void @some_pairs(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  %id = call i64 @__scythe_global_id(i32 0)
  %key = getelementptr inbounds float, ptr %data, i64 %id
  %x = load float, ptr %key
  %is_hit = fcmp ogt float %x, 0.0
  br i1 %is_hit, label %write, label %end
write:
  %pair = insertelement <2 x float> zeroinitializer, float %x, i32 0
  %out = getelementptr inbounds <2 x float>, ptr %data, i64 %id
  store <2 x float> %pair, ptr %out
  br label %end
end:
  ret void
}

declare i64 @__scythe_global_id(i32)
attributes #0 = { "scythe-kernel"="nd_range" "scythe-closure-size"="8" "scythe-closure-alignment"="8" }
